import { hasFailed, parseIfJson, validateActions, type Action } from '../skills/action.js';
import { isRecord, toStableJson } from '../utils/json.js';
import { tokenizeWords } from '../utils/words.js';

export interface StuckDetectorOptions {
  /** The number of most recent actions to examine. Defaults to 10. */
  windowSize?: number;
  /** The Jaccard similarity, from 0 to 1, at which two calls' arguments count as equal. Defaults to 0.8. */
  similarityThreshold?: number;
}

/** The response to a detected loop. */
export interface Recovery {
  strategy: 'rephrase' | 'simplify' | 'escalate';
  /** `repetition`: the same call and result. `cycling`: the same failure for other arguments. */
  pattern: 'repetition' | 'cycling';
  tool: string;
  /** Advice for the model or, for `escalate`, the reply to the user. */
  message: string;
}

const minLoopAttempts = 3;
const strategies = ['rephrase', 'simplify', 'escalate'] as const;

const emptyResultText =
  /^(no|nothing|none)\b|not found|\b(no|0|zero) (results?|matches|features|rows)\b/i;
const resultKey = /^(results?|matches|features|rows|items|hits|records|data|count|total)$/i;
const errorKey = /error|warn|fail|skip/i;

function formatAdvice(strategy: Recovery['strategy'], tool: string): string {
  switch (strategy) {
    case 'rephrase':
      return `You keep calling ${tool} and getting the same result. Read the request and that result again, and put the problem another way: use different arguments or a different tool.`;
    case 'simplify':
      return `Calling ${tool} again will not help. Do the simplest part of the request that you can, or answer with what you have.`;
    case 'escalate':
      return `I keep getting the same result from \`${tool}\` and am not making progress. How would you like me to go on?`;
  }
}

/** Uses a code span, so that the tool's text is not rendered as Markdown. */
function formatLastResult(result: string): string {
  return `\n\nLast result: \`${result.slice(0, 300).replace(/[`\s]+/g, ' ')}\``;
}

function serializeValue(value: unknown): string {
  return typeof value === 'string' ? value : (toStableJson(value) ?? '');
}

function tokenizeValue(value: unknown): string[] {
  return tokenizeWords(serializeValue(value));
}

function getJaccardSimilarity(first: Set<string>, second: Set<string>): number {
  const intersectionSize = [...first].filter((word) => second.has(word)).length;
  const unionSize = first.size + second.size - intersectionSize;
  return unionSize ? intersectionSize / unionSize : 1;
}

function isEmptyValue(value: unknown): boolean {
  return ['[]', '{}', 'null'].includes(serializeValue(value));
}

function hasEmptyResult({ result }: Action): boolean {
  const value = parseIfJson(result);
  if (typeof value === 'string') return emptyResultText.test(value.slice(0, 200));
  if (!isRecord(value)) return isEmptyValue(value);

  // An empty list under a custom key counts only if no other field contains data.
  const hasNoData = Object.values(value).every(
    (field) => isEmptyValue(field) || typeof field === 'boolean',
  );
  const resultKeys = Object.keys(value).filter(
    (key) => resultKey.test(key) || (hasNoData && Array.isArray(value[key]) && !errorKey.test(key)),
  );
  if (!resultKeys.length) return isEmptyValue(value);
  return resultKeys.every((key) => value[key] === 0 || isEmptyValue(value[key]));
}

/** Whether the results of both actions are equal after removing the words that `isIgnored` accepts. */
function hasEqualResult(
  first: Action,
  second: Action,
  isIgnored: (word: string) => boolean,
): boolean {
  const getKey = ({ result }: Action) =>
    tokenizeValue(result)
      .filter((word) => !isIgnored(word))
      .join(' ');
  return getKey(first) === getKey(second);
}

/** Whether both actions failed with one error, ignoring any arguments that the errors quote. */
function hasSameError(first: Action, second: Action): boolean {
  if (!hasFailed(first) || !hasFailed(second)) return false;
  const argumentWords = new Set(tokenizeValue([first.args, second.args]));
  return hasEqualResult(first, second, (word) => argumentWords.has(word));
}

/**
 * Whether `action` had similar arguments to `last`, and the same error or empty result. Successful
 * calls never match, because similar arguments then indicate paging or iteration.
 */
function isSimilarFailure(action: Action, last: Action, threshold: number): boolean {
  if (!hasFailed(last) && !hasEmptyResult(last)) return false;
  const words = new Set(tokenizeValue(action.args));
  const lastWords = new Set(tokenizeValue(last.args));
  if (getJaccardSimilarity(words, lastWords) < threshold) return false;

  // A different year or id is a different query, for which an empty result is valid.
  const joinNumbers = (tokens: Set<string>) => [...tokens].filter((word) => /\d/.test(word)).join();
  if (!hasFailed(last) && joinNumbers(words) !== joinNumbers(lastWords)) return false;

  // An error often quotes the arguments, so the words in which they differ are ignored.
  return hasEqualResult(action, last, (word) => words.has(word) !== lastWords.has(word));
}

/** Detects an agent that repeats tool calls without progress. A changing result counts as progress. */
export class StuckDetector {
  readonly #windowSize: number;
  readonly #similarityThreshold: number;
  #recoveryCount = 0;

  /** @throws `RangeError` if `windowSize` or `similarityThreshold` is out of range. */
  constructor({ windowSize = 10, similarityThreshold = 0.8 }: StuckDetectorOptions = {}) {
    if (!Number.isInteger(windowSize) || windowSize < 2)
      throw new RangeError(`windowSize must be an integer of 2 or more, but is ${windowSize}.`);
    if (!(similarityThreshold > 0 && similarityThreshold <= 1))
      throw new RangeError(
        `similarityThreshold must be above 0 and at most 1, but is ${similarityThreshold}.`,
      );
    this.#windowSize = windowSize;
    this.#similarityThreshold = similarityThreshold;
  }

  /**
   * Examines `actions`, ordered oldest first, and returns a recovery if the last one is the third of
   * its kind in the window. Successive recoveries rotate through rephrase, simplify and escalate.
   */
  check(actions: readonly Action[]): Recovery | undefined {
    const recentActions = validateActions(actions.slice(-this.#windowSize));
    const last = recentActions.at(-1);
    const pattern = last && this.#detectPattern(recentActions, last);
    if (!pattern) return undefined;

    const strategy = strategies[this.#recoveryCount % strategies.length] ?? strategies[0];
    this.#recoveryCount++;
    const cause = hasFailed(last) ? formatLastResult(serializeValue(last.result)) : '';
    return {
      strategy,
      pattern,
      tool: last.name,
      message: formatAdvice(strategy, last.name) + cause,
    };
  }

  /** Makes `rephrase` the next strategy. */
  reset(): void {
    this.#recoveryCount = 0;
  }

  #detectPattern(actions: readonly Action[], last: Action): Recovery['pattern'] | undefined {
    const attempts = actions.filter(({ name }) => name === last.name);
    const minAttempts = Math.min(minLoopAttempts, this.#windowSize);
    if (attempts.length < minAttempts) return undefined;

    const lastArgs = serializeValue(last.args);
    const lastResult = serializeValue(last.result);
    const repetitions = attempts.filter(
      ({ args, result }) =>
        serializeValue(result) === lastResult && serializeValue(args) === lastArgs,
    );
    if (repetitions.length >= minAttempts) return 'repetition';

    if (attempts.slice(-minAttempts).every((action) => hasSameError(action, last)))
      return 'cycling';
    const failures = attempts.filter((action) =>
      isSimilarFailure(action, last, this.#similarityThreshold),
    );
    return failures.length >= minAttempts ? 'cycling' : undefined;
  }
}
