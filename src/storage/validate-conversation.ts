import { isRecord } from '../utils/json.js';

type Predicate = (value: unknown) => boolean;

const isString: Predicate = (value) => typeof value === 'string';
const optional =
  (predicate: Predicate): Predicate =>
  (value) =>
    value == null || predicate(value);
const arrayOf =
  (predicate: Predicate): Predicate =>
  (value) =>
    Array.isArray(value) && value.every(predicate);
const objectOf = (fields: Record<string, Predicate>): Predicate => {
  const predicates = Object.entries(fields);
  return (value) =>
    isRecord(value) && predicates.every(([name, predicate]) => predicate(value[name]));
};

const areWarnings = optional(arrayOf(objectOf({ code: isString, message: isString })));
const isCall = objectOf({
  id: isString,
  name: isString,
  args: isRecord,
  status: isString,
  result: optional(isString),
  warnings: areWarnings,
  resources: optional(arrayOf(isRecord)),
});
const isStep = objectOf({ id: isString, text: isString, calls: arrayOf(isCall) });
const isAttachment: Predicate = (attachment) =>
  [
    objectOf({ text: isString }),
    objectOf({ resourceId: isString }),
    objectOf({ dataUrl: (url) => String(url).startsWith('data:image/') }),
  ].some((predicate) => predicate(attachment));
export const isMessage = objectOf({
  id: isString,
  role: (role) => role === 'user' || role === 'assistant',
  content: optional(isString),
  blocks: optional(arrayOf(objectOf({ type: isString }))),
  attachments: optional(arrayOf(isAttachment)),
  runs: optional(
    arrayOf(
      objectOf({
        id: isString,
        agentId: isString,
        task: isString,
        steps: arrayOf(isStep),
        warnings: areWarnings,
      }),
    ),
  ),
  route: optional(objectOf({ tasks: arrayOf(objectOf({ agentId: isString, task: isString })) })),
  interrupt: optional(objectOf({ id: isString, type: isString })),
  partialAnswer: optional(
    objectOf({
      steps: arrayOf(objectOf({ step: isStep })),
      blocks: arrayOf(objectOf({ type: isString })),
    }),
  ),
  shared: optional(objectOf({ resources: optional(arrayOf(isRecord)) })),
});
const isFork = objectOf({ tails: arrayOf(arrayOf(isMessage)), index: Number.isInteger });

/** Validates every field of a conversation except `id` and `messages`. */
export const hasValidConversationFields = objectOf({
  title: optional(isString),
  sharedState: isRecord,
  sharedResources: arrayOf(isRecord),
  forks: (forks) => isRecord(forks) && Object.values(forks).every(isFork),
});
