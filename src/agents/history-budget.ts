import type { ChatModel, ModelMessage } from '../models/chat-model.js';
import { applyDefaults, type ModelSettings } from '../models/settings.js';
import { limits } from '../utils/limits.js';
import { buildMessages, type HistorySource } from './build-messages.js';
import type { RuntimeCache } from './runtime-cache.js';

const charsPerToken = 3;

/** Satisfied by a `Turn` and by a `RunContext`. */
interface BudgetContext {
  readonly settings: ModelSettings;
  readonly cache: RuntimeCache;
  emit(event: { type: 'problem'; error: Error }): void;
}

/**
 * Calls `callModel` with a history that fits `contextTokens`. If `model` rejects the history's size
 * or its images, calls it again with a reduced history, and caches that limit for later requests.
 */
export async function retryOnContextOverflow<Reply>(
  context: BudgetContext,
  model: ChatModel,
  partialSource: Omit<HistorySource, 'budgetChars'> & { budgetChars?: number },
  callModel: (messages: ModelMessage[]) => Promise<Reply>,
): Promise<Reply> {
  const { messages, budgetChars = Infinity } = partialSource;
  const { contextTokens = limits.contextTokens } = applyDefaults(context.settings);
  const modelLimits = context.cache.getModelLimits(`${model.name} ${messages[0]?.id}`);
  // The current message's images are always sent, so a Retry tests again whether they are rejected.
  const currentId = messages.findLast(({ role }) => role === 'user')?.id;
  modelLimits.rejectedImageIds = modelLimits.rejectedImageIds.filter((id) => id !== currentId);
  const source = {
    ...partialSource,
    omittedImageIds: modelLimits.rejectedImageIds,
    budgetChars: Math.min(contextTokens * charsPerToken, budgetChars, modelLimits.budgetChars),
  };

  try {
    return await callModel(await buildMessages(source));
  } catch (error) {
    const { name, code, subcode } = Object(error);
    // These errors do not depend on the history, and the import would also fail while offline.
    if (name === 'AbortError' || code === 'cut-short' || subcode === 'unreachable') throw error;
    const { retryWithReducedHistory } = await import('./history-recovery.js').catch(() => {
      throw error;
    });
    return retryWithReducedHistory(error, {
      source,
      modelName: model.name,
      modelLimits,
      callModel,
      onWarning: (warning) => context.emit({ type: 'problem', error: warning }),
    });
  }
}
