import type { AgentRun, ChatMessage, UserMessage } from '../conversation/types.js';
import type { ModelMessage } from '../models/chat-model.js';
import type { PriorStep } from '../tools/run-config.js';
import { convertCurrentUserMessage, convertTurn } from './convert-messages.js';
import { countChars } from './message-size.js';
import { StepMessageCache } from './step-message-cache.js';

export interface HistorySource {
  messages: readonly ChatMessage[];
  /** The reply in progress. */
  replyId: string;
  /** The run that calls the model. Without it, as in routing, only visible text is included. */
  run?: AgentRun;
  priorSteps?: readonly PriorStep[];
  stepCache?: StepMessageCache;
  budgetChars: number;
  /** The ids of earlier user messages whose images the model has rejected. */
  omittedImageIds?: readonly string[];
}

/**
 * Converts a transcript to the messages of a model request. The result is always a valid history
 * that contains the current user message. Within a run, it only grows at the end while it fits.
 */
export async function buildMessages(source: HistorySource): Promise<ModelMessage[]> {
  const {
    messages,
    replyId,
    run,
    priorSteps,
    budgetChars,
    stepCache = new StepMessageCache(),
  } = source;
  const replyIndex = messages.findLastIndex(({ id }) => id === replyId);
  const userIndex = messages.findLastIndex(
    ({ role }, index) => role === 'user' && index < replyIndex,
  );
  const user = messages[userIndex] ?? { id: '', role: 'user', content: run?.task ?? '' };
  const userMessage = convertCurrentUserMessage(user as UserMessage, run, priorSteps);
  const convertedSteps = stepCache.convertSteps(run?.steps ?? []);
  let runMessages = convertedSteps.messages;

  const remainingChars = budgetChars - countChars([userMessage]);
  const runChars = convertedSteps.charCount;
  if (runChars > remainingChars) {
    const { truncateToolResults } = await import('./truncate-messages.js');
    runMessages = truncateToolResults(runMessages, runChars - remainingChars);
  }
  // At least a quarter is reserved for the run, so that the prefix seldom changes between steps.
  const earlierBudgetChars = remainingChars - Math.max(runChars, budgetChars / 4);
  const { turns, isTruncated } = await convertEarlierTurns(source, userIndex, earlierBudgetChars);

  const history = normalizeMessages([...turns.flat(), userMessage, ...runMessages]);
  const [first] = history;
  if (isTruncated && first)
    history[0] = { ...first, content: `(Earlier messages are left out.)\n\n${first.content}` };
  return history;
}

/** Converts the turns before `endIndex`, newest first, until `budgetChars` is used. */
async function convertEarlierTurns(source: HistorySource, endIndex: number, budgetChars: number) {
  const { messages, run, omittedImageIds } = source;
  const turns: ModelMessage[][] = [];
  let remainingChars = budgetChars;
  for (let startIndex = endIndex - 1; startIndex >= 0; startIndex--) {
    if (messages[startIndex]?.role !== 'user' && startIndex > 0) continue;
    const turn = convertTurn(messages.slice(startIndex, endIndex), run, omittedImageIds);
    const turnChars = countChars(turn);
    if (turnChars > remainingChars) {
      const { truncateTurn } = await import('./truncate-messages.js');
      turns.push(truncateTurn(turn, remainingChars));
      return { turns: turns.reverse(), isTruncated: true };
    }
    turns.push(turn);
    remainingChars -= turnChars;
    endIndex = startIndex;
  }
  return { turns: turns.reverse(), isTruncated: false };
}

/** Makes roles alternate and call ids unique, which the strictest endpoints require. */
export function normalizeMessages(messages: ModelMessage[]): ModelMessage[] {
  const normalized: ModelMessage[] = [];
  const usedIds = new Set<string>();
  let pendingCallIds: string[] = [];

  for (let message of messages) {
    const previous = normalized.at(-1);
    if (message.role === 'tool') {
      message = { ...message, callId: pendingCallIds.shift() ?? message.callId };
    } else if (message.role === 'user') {
      if (previous && previous.role !== 'assistant')
        normalized.push({ role: 'assistant', content: '(No answer was given.)' });
    } else {
      if (!previous) normalized.push({ role: 'user', content: '(The conversation begins.)' });
      if (previous?.role === 'assistant') {
        normalized.pop();
        message = { ...message, content: `${previous.content}\n\n${message.content}`.trim() };
      }
      const calls = message.calls?.map((call) => {
        const id = usedIds.has(call.id) ? `id${String(usedIds.size).padStart(7, '0')}` : call.id;
        usedIds.add(id);
        return id === call.id ? call : { ...call, id };
      });
      pendingCallIds = calls?.map(({ id }) => id) ?? [];
      if (calls) message = { ...message, calls };
    }
    normalized.push(message);
  }
  return normalized;
}
