import { limits } from '../../utils/limits.js';
import { isRecord, parseJson } from '../../utils/json.js';
import { classifyStatus, type ErrorContext, type ErrorDetails } from './endpoint-error.js';

const maxDepth = 12;
const maxReasonChars = 600;
const retryableStatuses = [408, 429, 500, 502, 503, 504, 529];
const millisecondsByUnit: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

const overflowPattern =
  /context_length_exceeded|exceed_context_size|context (length|size|window)|(prompt|input) is too long|maximum model length|too many tokens|exceeds the maximum number of tokens/i;
/** One request exceeds the per-minute token limit, so no delay lets it succeed. */
const oversizedRequestPattern = /request too large|must be reduced/i;
/** Gemini reports an invalid key with status 400. */
const invalidKeyPattern = /API key (not valid|expired)|pass a valid API key/i;
/** Groq's code, then the messages of Ollama and llama-server. */
const invalidToolCallPattern = /tool_use_failed|error parsing tool call|failed to parse tool call/i;

/** The keys under which providers, gateways and validation libraries nest an error. */
const nestingKeys = ['error', 'errors', 'message', 'detail', 'details', 'metadata', 'raw'];

/** Flattens an error body to its objects and messages, outermost first. */
function flattenError(value: unknown, depth = 0): (string | Record<string, unknown>)[] {
  if (depth > maxDepth) return [];
  if (typeof value === 'string') {
    const parsed = parseJson(value);
    if (typeof parsed === 'object') return flattenError(parsed, depth + 1);
    const isHtml = value.trimStart().startsWith('<');
    return value && !isHtml ? [value] : [];
  }
  if (Array.isArray(value)) return value.flatMap((item) => flattenError(item, depth + 1));
  if (!isRecord(value)) return [];
  // A Pydantic validation error. Its `input` is omitted, since it quotes the request.
  if (Array.isArray(value.loc)) return [`${value.loc.join('.')}: ${value.msg ?? value.type}`];
  return [value, ...nestingKeys.flatMap((key) => flattenError(value[key], depth + 1))];
}

/** Converts a duration such as `37s`, `1m2.5s` or `20 seconds` to milliseconds, or `NaN`. */
function parseDuration(text = ''): number {
  const terms = [...text.matchAll(/([\d.]+) ?(ms|[smh])/g)].map(
    ([, count, unit = '']) => Number(count) * (millisecondsByUnit[unit] ?? NaN),
  );
  return terms.length ? terms.reduce((sum, term) => sum + term) : NaN;
}

/** Reads the message last: CORS hides `Retry-After` from a page unless the endpoint exposes it. */
function getRetryDelayMs({ response, attempt }: ErrorContext, reason: string, retryDelay?: string) {
  const retryAfter = response.headers.get('retry-after') ?? '';
  const delays = [
    parseFloat(response.headers.get('retry-after-ms') ?? ''),
    retryAfter ? Number(retryAfter) * 1000 : NaN,
    Date.parse(retryAfter) - Date.now(),
    parseDuration(retryDelay),
    parseDuration(
      /(?:try again|retry) (?:in|after) ((?:[\d.]+ ?(?:ms|[smh]))+)/i.exec(reason)?.[1],
    ),
  ];
  return Math.max(0, delays.find(Number.isFinite) ?? 500 * 2 ** attempt);
}

/** Classifies an error body. `context` is absent for an error event within a stream. */
export function parseError(body: unknown, context?: ErrorContext): ErrorDetails {
  const nodes = flattenError(body);
  const records = nodes.filter(isRecord);
  const findText = (key: string) =>
    records.map((record) => record[key]).find((value) => typeof value === 'string' && value) as
      string | undefined;
  const messages = new Set(nodes.filter((node) => typeof node === 'string'));
  const reason = [...messages].join('; ').slice(0, maxReasonChars);
  const text = [...records.flatMap(({ code, type }) => [code, type]), reason].join(' ');

  const status = context?.response.status;
  // OpenRouter reports the upstream status as the `code` of a stream event.
  const effectiveStatus = status ?? records.find(({ code }) => typeof code === 'number')?.code;
  const details: ErrorDetails = {
    ...classifyStatus(effectiveStatus),
    status,
    reason,
    param: findText('param'),
  };

  if (invalidToolCallPattern.test(text))
    return { ...details, failedGeneration: findText('failed_generation') ?? '' };
  if (status === 400 && invalidKeyPattern.test(reason))
    return { ...details, subcode: 'unauthorized' };
  const pattern = effectiveStatus === 429 ? oversizedRequestPattern : overflowPattern;
  if (status === 413 || pattern.test(text)) return { ...details, code: 'context-overflow' };
  if (!context) return details;

  const { response, url } = context;
  if (status === 404) {
    const hint = /\/v\d/.test(new URL(url).pathname) ? '' : ' A base-url usually ends in /v1.';
    return { ...details, advice: `The request URL was ${url}.${hint}` };
  }
  if (!retryableStatuses.includes(response.status) || text.includes('insufficient_quota'))
    return details;
  const retryDelayMs = getRetryDelayMs(context, reason, findText('retryDelay'));
  if (retryDelayMs > limits.retryAfterMs) {
    const retryTime = new Date(Date.now() + retryDelayMs).toLocaleString();
    return { ...details, advice: `Try again after ${retryTime}.` };
  }
  return response.headers.get('x-should-retry') === 'false'
    ? details
    : { ...details, retryDelayMs };
}
