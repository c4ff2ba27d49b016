import { formatCatalogEntry, takeWithinBudget } from '../../skills/search/catalog.js';
import type { RegisteredAgent } from '../agent-registry.js';

/** Builds the system prompt for a message that none of `candidates` matches. */
export function buildFallbackPrompt(candidates: RegisteredAgent[]): string {
  if (!candidates.length)
    return 'You are the assistant of an app. You have no tools, and cannot see or change the app. Answer briefly.';
  const entries = takeWithinBudget(candidates.map(({ registration }) => registration));
  return [
    'You are the assistant of an app. You can help only with this:',
    ...entries.map(formatCatalogEntry),
    'The last message is none of that. Reply in one or two sentences, in its language, and say what you can help with. Do not claim to have done or looked up anything.',
  ].join('\n');
}
