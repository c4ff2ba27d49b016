import { isRecord, parseJson } from '../utils/json.js';
import { matchesSearchTerms, parseSearchTerms } from './search.js';
import {
  getSummaryKey,
  StoredConversation,
  type ConversationSummary,
} from './stored-conversation.js';
import type { ConversationStorage } from './types.js';

/** A corrupt summary gets default values, so that its conversation can still be opened or deleted. */
function parseSummary(id: string, json: string): ConversationSummary {
  const summary = parseJson(json);
  return { title: id, updatedAt: 0, messageCount: 0, ...(isRecord(summary) && summary), id };
}

/** Lists the stored conversations that contain every word of `query`, newest first. */
export async function listConversations(
  storage: ConversationStorage,
  query: string,
): Promise<ConversationSummary[]> {
  const prefix = getSummaryKey('');
  const summaries = Object.entries(await storage.read(prefix))
    .map(([key, json]) => parseSummary(key.slice(prefix.length), json))
    .sort((a, b) => b.updatedAt - a.updatedAt);

  const terms = parseSearchTerms(query);
  if (!terms.length) return summaries;
  const matches = [];
  for (const summary of summaries) {
    const stored = await StoredConversation.load(storage, summary.id).catch(() => undefined);
    if (matchesSearchTerms(terms, summary.title, stored?.latest)) matches.push(summary);
  }
  return matches;
}
