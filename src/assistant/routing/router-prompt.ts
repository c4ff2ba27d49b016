import { getRootRuns } from '../../conversation/replies.js';
import type { ChatMessage } from '../../conversation/types.js';
import type { ModelMessage } from '../../models/chat-model.js';
import { formatCatalogEntry } from '../../skills/search/catalog.js';
import { getTriggers } from '../../skills/skill.js';
import { tokenizeWords } from '../../utils/words.js';
import type { RouteCandidate, RouteChoice } from './choices.js';

export const maxTasksPerTurn = 8;
const maxExamplesPerChoice = 5;
const maxExampleChars = 200;
const maxTotalExampleChars = 4000;
const maxRecentMessages = 20;
const maxHintsPerAgent = 5;

const noneChoice = { name: 'none', description: '', examples: ['Thank you', 'Good morning'] };

function formatRouterReply(agents: string[]): string {
  return JSON.stringify({ agents });
}

/**
 * Formats the skills' example requests as routed exchanges, which a small model follows better than
 * descriptions. They are interleaved, because such a model favors the most recent example.
 */
export function buildFewShotExamples(choices: RouteChoice[]): ModelMessage[] {
  if (!choices.some(({ examples }) => examples?.length)) return [];
  const allExamples = [...choices, noneChoice].flatMap(({ name, description, examples }) => {
    if (!examples) return [];
    // A choice without an example would never be selected, so its description is used as one.
    const texts = examples.length ? examples.slice(0, maxExamplesPerChoice) : [description];
    return texts.map((text, rank) => ({
      name,
      text: text.slice(0, maxExampleChars),
      rank,
      position: (rank + 0.5) / texts.length,
    }));
  });

  const selected: typeof allExamples = [];
  let remainingChars = maxTotalExampleChars;
  for (const example of allExamples.sort((a, b) => a.rank - b.rank)) {
    remainingChars -= example.name.length + example.text.length;
    if (remainingChars < 0) break;
    selected.push(example);
  }
  return selected
    .sort((a, b) => a.position - b.position)
    .flatMap(({ name, text }): ModelMessage[] => [
      { role: 'user', content: text },
      { role: 'assistant', content: formatRouterReply([name]) },
    ]);
}

/** Returns the choice for a skill of `agentId`, or else the choice for that agent. */
function findSkillChoice(
  choices: RouteChoice[],
  agentId: string,
  skillName?: string,
): RouteChoice | undefined {
  const agentChoices = choices.filter((choice) => choice.agentId === agentId);
  return agentChoices.find(({ skill }) => skill === skillName) ?? agentChoices[0];
}

/** Returns the recent messages, with each reply prefixed by its route, for routing follow-ups. */
export function annotateRepliesWithRoutes(
  messages: readonly ChatMessage[],
  choices: RouteChoice[],
): ChatMessage[] {
  return messages.slice(-maxRecentMessages).map((message) => {
    if (message.role !== 'assistant' || !message.content) return message;
    const names = getRootRuns(message).flatMap(
      ({ agentId, skill }) => findSkillChoice(choices, agentId, skill?.name)?.name ?? [],
    );
    const route = formatRouterReply(names.length ? names : ['none']);
    return { ...message, content: `${route}\n${message.content}` };
  });
}

/** A choice, and its triggers that occur in the request. */
export interface TriggerHint {
  choice: RouteChoice;
  triggers: string[];
}

export function listTriggerHints(
  { id, skills }: RouteCandidate,
  choices: RouteChoice[],
  request: string,
): TriggerHint[] {
  const joinWords = (text: string) => ` ${tokenizeWords(text).join(' ')} `;
  return (skills?.findByTrigger(request) ?? []).slice(0, maxHintsPerAgent).flatMap((skill) => {
    const choice = findSkillChoice(choices, id, skill.name);
    const requestWords = joinWords(request);
    const triggers = getTriggers(skill).filter((text) => requestWords.includes(joinWords(text)));
    return choice ? { choice, triggers } : [];
  });
}

/** Appends the hints to the last message, which keeps the request prefix stable for prompt caching. */
export function appendTriggerHints(messages: ModelMessage[], hints: TriggerHint[]): ModelMessage[] {
  const last = messages.at(-1);
  if (!last || !hints.length) return messages;
  const lines = hints.map(
    ({ choice, triggers }) => `- ${choice.name}: ${JSON.stringify(triggers)}`,
  );
  const content = `${last.content}\n\nTriggers that this message matches. Prefer their agent or skill if it fits the meaning:\n${lines.join('\n')}`;
  return messages.with(-1, { ...last, content });
}

interface RouterPromptOptions {
  /** The choices to list. */
  choices: RouteChoice[];
  /** The names that the reply may contain. */
  allowedNames: string[];
  /** The number of agents that only a search can find. */
  unlistedCount: number;
  /** The number of few-shot exchanges before the conversation. */
  exampleCount: number;
}

/** Builds the router's system prompt and response schema. */
export function buildRouterPrompt({
  choices,
  allowedNames,
  unlistedCount,
  exampleCount,
}: RouterPromptOptions) {
  const isSkill = ({ name, agentId }: RouteChoice) => name !== agentId;
  const lines = [
    'Choose the agent for the last message.',
    ...choices.map((choice) => (isSkill(choice) ? '  ' : '') + formatCatalogEntry(choice)),
    // A small model selects a named choice more reliably than it returns an empty list.
    '- none: Greetings, thanks and anything else.',
    'Reply with JSON: {"agents":["id"]}.',
    choices.some(isSkill) && "An agent's skills are listed under it. Name the skill if one fits.",
    'Only if the message needs several agents, list them in order and give each its part in "tasks".',
    unlistedCount &&
      `There are ${unlistedCount} more agents. If none above fits, put other words for the need in "search".`,
    exampleCount &&
      `The first ${exampleCount} exchanges are examples, and no part of the conversation.`,
  ];
  // One above the limit, so that an excessive plan is detected instead of truncated.
  const maxItems = maxTasksPerTurn + 1;
  const properties = {
    agents: { type: 'array', items: { type: 'string', enum: allowedNames }, maxItems },
    tasks: { type: 'array', items: { type: 'string' }, maxItems },
    ...(unlistedCount && { search: { type: 'string' } }),
  };
  return {
    system: lines.filter(Boolean).join('\n'),
    responseSchema: {
      type: 'object',
      properties,
      required: ['agents'],
      additionalProperties: false,
    },
  };
}
