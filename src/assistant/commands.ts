import { loadAgentSkills, type RegisteredAgent } from './agent-registry.js';

/** A command that the message input can complete. */
export interface Command {
  /** `@agent-id` or `/skill-name`. */
  text: string;
  description: string;
}

export interface ParsedCommand {
  sigil: '@' | '/';
  name: string;
  /** The text after the command. */
  rest: string;
}

export const skillifyCommand: Command = {
  text: '/skillify',
  description: 'Save the last steps as a skill.',
};

const commandPattern = /^\s*([@/])(\p{L}[^\s/@]*|\d+[-_\p{L}][^\s/@]*)(?:\s+(.*))?$/su;

const saveSkillPatterns = [
  /^\/skillify(?:\s+(.+))?$/i,
  /^(?:(?:please|now|can you|could you),? )*(?:save|turn|make|remember) (?:that|this|it|th[eo]se steps)(?: \w+)? (?:as |into )?an? (?:new )?skill(?: (?:called|named) (.+?))?(?:,? please)?$/i,
  /^gu[aá]rda(?:lo| es[ot]o?) como (?:una? )?(?:skill|habilidad)(?: llamad[oa] (.+))?$/i,
];
const maxSaveRequestChars = 300;

/** Parses the command at the start of `text`. A path such as `/data/parks.json` is not a command. */
export function parseCommand(text: string): ParsedCommand | undefined {
  const [, sigil, name, rest = ''] = commandPattern.exec(text) ?? [];
  if (!name) return undefined;
  return { sigil: sigil as '@' | '/', name: name.replace(/[:,]$/, ''), rest: rest.trim() };
}

/** Parses `/skillify [name]`, or the equivalent sentence, such as "save that as a skill". */
export function parseSaveSkillRequest(text: string): { name?: string } | undefined {
  const sentence = text
    .trim()
    .slice(0, maxSaveRequestChars)
    .replace(/[.!?]$/, '');
  const match = saveSkillPatterns.map((pattern) => pattern.exec(sentence)).find(Boolean);
  return match ? { name: match[1]?.replace(/["'“”]/g, '') } : undefined;
}

/** Lists a command for each of `agents` and each of their skills, without duplicates. */
export async function listCommands(agents: RegisteredAgent[]): Promise<Command[]> {
  const commandsByText = new Map<string, Command>();
  const addCommand = (rawText: string, description: string) => {
    const text = rawText.replace(/\s+/g, '-');
    commandsByText.set(text, { text, description });
  };
  for (const { registration } of agents)
    addCommand(`@${registration.id}`, registration.description);
  for (const skills of await Promise.all(agents.map(loadAgentSkills))) {
    for (const { name, description } of skills?.list() ?? []) addCommand(`/${name}`, description);
  }
  return [...commandsByText.values()];
}
