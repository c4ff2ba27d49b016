import { limits, checkLength } from '../../src/utils/limits.js';
import { exportConversation, importConversation } from '../../src/storage/serialization.js';
import type { Conversation } from '../../src/conversation/types.js';
import { downloadText } from '../internal/download.js';

export function downloadConversation(conversation: Conversation, title: string): void {
  const words = title.match(/[\p{L}\p{M}\p{N}]+/gu)?.slice(0, 8) ?? ['conversation'];
  downloadText(`${words.join('-')}.json`, exportConversation(conversation), 'application/json');
}

export async function readConversationFile(file: File): Promise<Conversation> {
  checkLength(limits.importChars, file.size, file.name);
  return importConversation(await file.text());
}
