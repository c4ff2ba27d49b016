import { AssistantError } from '../utils/errors.js';
import { limits, checkLength } from '../utils/limits.js';
import { settleConversation } from '../conversation/settle.js';
import type { Conversation } from '../conversation/types.js';
import { createId } from '../utils/ids.js';
import { isRecord, parseJson, toJson } from '../utils/json.js';
import { hasValidConversationFields, isMessage } from './validate-conversation.js';

/** Incremented when the stored format changes. Every earlier version must remain readable. */
export const formatVersion = 1;

export const createInvalidDataError = (subject: string, reason: string) =>
  new AssistantError('storage-failed', `${subject} cannot be opened: ${reason}.`, {
    subcode: 'invalid-conversation',
  });

/** Throws unless this release can read format `version`. `subject` names the data in the error. */
export function checkVersion(version: unknown, subject: string): void {
  if (!Number.isInteger(version)) throw createInvalidDataError(subject, 'it has no format version');
  if ((version as number) > formatVersion)
    throw createInvalidDataError(
      subject,
      `it has format ${version}, from a later release of assistant-shell`,
    );
}

/** Returns `value` if it is a valid conversation, and otherwise throws. */
export function checkConversation(value: unknown, subject: string): Conversation {
  if (!isRecord(value) || !Array.isArray(value.messages))
    throw createInvalidDataError(subject, 'messages is not an array');
  const invalidIndex = value.messages.findIndex((message) => !isMessage(message));
  if (invalidIndex >= 0)
    throw createInvalidDataError(subject, `messages[${invalidIndex}] is invalid`);
  if (!hasValidConversationFields(value))
    throw createInvalidDataError(
      subject,
      'title, sharedState, sharedResources or forks is invalid',
    );
  return value as unknown as Conversation;
}

/** Serializes `conversation` to JSON, with its branches and shared data, and without settings or API keys. */
export function exportConversation(conversation: Conversation): string {
  return toJson({ format: 'assistant-shell/conversation', version: formatVersion, conversation });
}

/**
 * Parses the output of `exportConversation` as a conversation with a new id. A pending interrupt
 * expires, so that a copy cannot run the call again.
 *
 * @throws `AssistantError` with code `storage-failed` if `json` is invalid, or `too-large` if it
 * exceeds `limits.importChars`.
 */
export function importConversation(json: string): Conversation {
  const subject = 'The conversation file';
  checkLength(limits.importChars, json.length, subject);
  const file = parseJson(json.replace(/^\uFEFF/, ''));
  if (!isRecord(file)) throw createInvalidDataError(subject, 'it is not a JSON object');
  checkVersion(file.version, subject);
  const conversation = { ...checkConversation(file.conversation, subject), id: createId() };
  return settleConversation(conversation, { keepInterrupt: false });
}
