import type { Task } from '../../conversation/types.js';
import { extractJson } from '../../models/read-reply.js';
import { isRecord } from '../../utils/json.js';
import { normalizeName } from '../../utils/words.js';
import type { RouteChoice } from './choices.js';

interface RouterReply {
  tasks: Task[];
  /** Whether the model gave any agent its own part of the request. */
  isDivided: boolean;
  /** The model's query for agents that were not listed, or an empty string. */
  searchQuery: string;
}

/** Parses the router model's `text`. Names that are not in `choices` are ignored. */
export function parseRouterReply(
  text: string,
  choices: RouteChoice[],
  request: string,
): RouterReply {
  const json = extractJson(text);
  const reply = isRecord(json) ? json : {};
  const { agents = findNameInText(text, choices) } = reply;
  const parts: unknown[] = Array.isArray(reply.tasks) ? reply.tasks : [];

  const tasks = [agents ?? []].flat().flatMap((name, index): Task[] => {
    const { agentId, skill } = findChoice(choices, String(name)) ?? {};
    const part = parts[index];
    const task = typeof part === 'string' && part ? part : request;
    return agentId ? [{ agentId, task, ...(skill && { skill }) }] : [];
  });
  return {
    tasks: deduplicateTasks(tasks, request),
    isDivided: parts.some(Boolean),
    searchQuery: typeof reply.search === 'string' ? reply.search : '',
  };
}

function findChoice(choices: RouteChoice[], name: string): RouteChoice | undefined {
  return (
    choices.find((choice) => choice.name === name) ??
    choices.find((choice) => normalizeName(choice.name) === normalizeName(name))
  );
}

/** An endpoint that ignores the response schema may return a bare name, or a name in a sentence. */
function findNameInText(text: string, choices: RouteChoice[]): string | undefined {
  const words: string[] = text.match(/[\p{L}\p{N}_/-]+/gu) ?? [];
  if (words.map(normalizeName).includes('none')) return undefined;
  const exactMatch = findChoice(choices, text);
  const matches = exactMatch
    ? [exactMatch]
    : words.flatMap((word) => findChoice(choices, word) ?? []);
  const agentIds = new Set(matches.map(({ agentId }) => agentId));
  return agentIds.size === 1 ? matches[0]?.name : undefined;
}

/**
 * Keeps only the first task of an agent that has the whole `request`, as a single task does. Also
 * removes a task that equals the one before it.
 */
function deduplicateTasks(tasks: Task[], request: string): Task[] {
  return tasks.flatMap((current, index) => {
    const agentTasks = tasks.filter(({ agentId }) => agentId === current.agentId);
    if (tasks.length === 1 || agentTasks.some(({ task }) => task === request))
      return current === agentTasks[0] ? { ...current, task: request } : [];
    const previous = tasks[index - 1];
    return previous?.agentId === current.agentId && previous.task === current.task ? [] : current;
  });
}
