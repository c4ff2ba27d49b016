import { createHash } from 'node:crypto';
import { toStableJson } from '../utils/json.js';
import type { ModelMessage, ModelRequest } from '../models/chat-model.js';

/** The digests of a request's parts. They contain no app data, but identify which part changed. */
export interface Fingerprint {
  system: string;
  tools: string;
  settings: string;
  messages: string[];
}

export const computeDigest = (value: unknown) =>
  createHash('sha256')
    .update(toStableJson(value) ?? '')
    .digest('hex')
    .slice(0, 12);

/** The date line of `mapContext`. It would make a recording stale each day and in each time zone. */
const currentDatePattern = /Today is \w+ [\d-]+\. The user's time zone is \S+/;

/** Removes ids and echoes, which differ between runs. */
function removeVolatileFields(message: ModelMessage) {
  const calls = message.role === 'assistant' ? message.calls : undefined;
  return {
    ...message,
    callId: undefined,
    echo: undefined,
    calls: calls?.map(({ name, args }) => [name, args]),
  };
}

export function computeFingerprint({
  system,
  tools = [],
  messages,
  ...settings
}: ModelRequest): Fingerprint {
  return {
    system: computeDigest(system?.replace(currentDatePattern, '')),
    tools: computeDigest(tools),
    settings: computeDigest(settings),
    messages: messages.map((message) => computeDigest(removeVolatileFields(message))),
  };
}

/** Describes each difference between `request` and a recorded fingerprint. */
export function describeChanges(recorded: Fingerprint, request: ModelRequest): string[] {
  const current = computeFingerprint(request);
  const changes = [];
  if (current.system !== recorded.system)
    changes.push('the system prompt changed (the text of a skill or an agent)');
  if (current.tools !== recorded.tools)
    changes.push(
      `the tools changed (now: ${request.tools?.map(({ name }) => name).join(', ') || 'none'})`,
    );
  if (current.settings !== recorded.settings)
    changes.push('the tool choice or the response format changed');
  const index = current.messages.findIndex(
    (digest, messageIndex) => digest !== recorded.messages[messageIndex],
  );
  const message = request.messages[index];
  if (message) {
    const subject =
      message.role === 'tool' ? `the result of ${message.name}` : `the ${message.role}'s`;
    changes.push(
      `message ${index + 1}, ${subject}, changed (now: ${message.content.slice(0, 200)})`,
    );
  } else if (current.messages.length < recorded.messages.length)
    changes.push('it has fewer messages');
  return changes;
}
