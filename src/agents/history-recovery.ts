// Loaded on the first failed model call. See `retryOnContextOverflow`.
import { AssistantError, hasCode, getErrorMessage } from '../utils/errors.js';
import { isRecord } from '../utils/json.js';
import type { ModelMessage } from '../models/chat-model.js';
import { TruncatedPromptError } from '../models/prompt-truncation.js';
import { buildMessages, type HistorySource } from './build-messages.js';
import { countChars } from './message-size.js';
import type { ModelLimits } from './runtime-cache.js';

const maxShortenings = 5;
const shorteningFactor = 0.6;

export interface RetryOptions<Reply> {
  /** The source of the request that failed. */
  source: HistorySource;
  modelName: string;
  modelLimits: ModelLimits;
  callModel(messages: ModelMessage[]): Promise<Reply>;
  onWarning(error: Error): void;
}

const countImages = (messages: ModelMessage[]) =>
  messages.flatMap((message) => ('images' in message && message.images) || []).length;

const getStatus = (error: unknown) => (isRecord(error) ? Number(error.status) : NaN);

/** Whether `error` names images as its cause. Statuses 404 and 500 are used for that too. */
const isImageError = (error: unknown) =>
  /image|\bvision\b|multi-?modal/i.test(getErrorMessage(error)) &&
  ![401, 403, 429, 502, 503, 504].includes(getStatus(error));

/** Returns a source whose history is shorter than `currentChars`, or `undefined` at the minimum. */
async function shortenSource(source: HistorySource, currentChars: number, targetChars: number) {
  for (const budgetChars of [Math.max(0, targetChars), 0]) {
    const candidate = { ...source, budgetChars };
    if (countChars(await buildMessages(candidate)) < currentChars) return candidate;
  }
  return undefined;
}

/** Retries with fewer turns, or without earlier images. Throws `error` if neither applies. */
export async function retryWithReducedHistory<Reply>(
  error: unknown,
  { source, modelName, modelLimits, callModel, onWarning }: RetryOptions<Reply>,
): Promise<Reply> {
  const replyIndex = source.messages.findLastIndex(({ id }) => id === source.replyId);
  const earlierIds = source.messages
    .slice(0, replyIndex)
    .flatMap(({ id, role }) => (role === 'user' ? id : []));
  const currentId = earlierIds.pop() ?? '';
  let hadOversizedImages = false;
  let imageError: unknown;
  let shorteningCount = 0;
  let messages = await buildMessages(source);

  for (;;) {
    const imageCount = countImages(messages);
    if (hasCode(error, 'context-overflow')) {
      const currentChars = countChars(messages);
      const excessChars = error instanceof TruncatedPromptError ? error.excessChars : 0;
      shorteningCount++;
      const targetChars =
        shorteningCount < maxShortenings
          ? Math.min(currentChars * shorteningFactor, currentChars - excessChars)
          : 0;
      const shorterSource = await shortenSource(source, currentChars, targetChars);
      if (!shorterSource) {
        if (imageCount) modelLimits.rejectedImageIds.push(currentId);
        throw new AssistantError(
          'context-overflow',
          `This message is too big for ${modelName}, even with no earlier ones. Send a shorter one. ${error.message}`,
          { cause: error },
        );
      }
      if (excessChars) onWarning(error);
      source = shorterSource;
      // An image may have exceeded a byte limit, which does not reveal the limit on text.
      hadOversizedImages ||= imageCount > 0 && !excessChars;
    } else {
      // Some text-only endpoints reject only the shape of `content`, and do not mention images.
      const mayBeImageError = isImageError(error) || [400, 415, 422].includes(getStatus(error));
      if (!imageCount || !mayBeImageError) throw error;
      source = { ...source, omittedImageIds: earlierIds };
      if (countImages(await buildMessages(source)) === imageCount) {
        if (!isImageError(error)) throw error;
        modelLimits.rejectedImageIds.push(currentId);
        throw createImageError(`${modelName} rejected the attached image.`, error);
      }
      imageError = error;
    }

    messages = await buildMessages(source);
    try {
      const reply = await callModel(messages);
      if (shorteningCount && source.budgetChars && !hadOversizedImages)
        modelLimits.budgetChars = source.budgetChars;
      if (imageError && isImageError(imageError)) modelLimits.rejectedImageIds = earlierIds;
      if (imageError)
        onWarning(createImageError(`Earlier images were omitted for ${modelName}.`, imageError));
      return reply;
    } catch (nextError) {
      error = nextError;
    }
  }
}

function createImageError(summary: string, cause: unknown): AssistantError {
  return new AssistantError('endpoint-failed', `${summary} ${getErrorMessage(cause)}`, {
    cause,
    subcode: 'image-rejected',
  });
}
