import { AssistantError } from '../utils/errors.js';
import { limits, checkLength } from '../utils/limits.js';
import { assignResourceIds } from '../conversation/shared-data.js';
import type {
  Attachment,
  Conversation,
  ResourceMention,
  SharedResource,
  UserMessage,
} from '../conversation/types.js';
import { createId } from '../utils/ids.js';

/** Throws if the message is empty or exceeds a limit, or if an image is not a data URL. */
export function validateMessage(
  text: string,
  attachments: readonly (Attachment | ResourceMention)[] = [],
): void {
  if (typeof text !== 'string' || (!text.trim() && !attachments.length))
    throw new AssistantError('bad-arguments', 'The message is empty.', {
      subcode: 'empty-message',
    });
  const charCount = attachments.reduce(
    (sum, file) => sum + (file.type === 'text' ? file.text.length : 0),
    text.length,
  );
  checkLength(limits.messageChars, charCount, 'The message');
  for (const file of attachments) {
    if (file.type !== 'image') continue;
    if (!file.dataUrl.startsWith('data:image/'))
      throw new AssistantError('bad-arguments', `The image ${file.name} must be a data URL.`);
    checkLength(limits.imageChars, file.dataUrl.length, `The image ${file.name}`);
  }
}

/** Creates a user message. Each `resource` attachment becomes a shared resource that it refers to by id. */
export function createUserMessage(
  content: string,
  attachments: readonly Attachment[],
  conversation: Conversation,
): UserMessage {
  const message: UserMessage = { id: createId(), role: 'user', content };
  if (!attachments.length) return message;

  const resources: SharedResource[] = [];
  const storedAttachments = attachments.map((file) => {
    if (file.type !== 'resource') return file;
    const existingResources = [...conversation.sharedResources, ...resources];
    resources.push(...assignResourceIds([file.resource], existingResources));
    return { type: file.type, name: file.name, resourceId: resources.at(-1)?.id ?? '' };
  });
  return { ...message, attachments: storedAttachments, shared: { resources } };
}
