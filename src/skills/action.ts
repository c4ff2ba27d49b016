import type { ToolCall } from '../conversation/types.js';
import { isRecord, parseJson } from '../utils/json.js';

/** A tool call and its outcome, as input to loop detection and skill learning. */
export interface Action {
  name: string;
  args?: unknown;
  result?: unknown;
  /** A call also counts as failed if its result starts with "Error" or has an `error` property. */
  failed?: boolean;
  /** The ids of the shared resources that the call added. */
  resources?: string[];
}

/** Throws a `TypeError` for malformed actions, which would otherwise all compare as equal. */
export function validateActions(actions: readonly Action[]): readonly Action[] {
  if (!Array.isArray(actions) || actions.some((action) => typeof action?.name !== 'string'))
    throw new TypeError(
      'actions must be an array of { name, args, result }, where name is the tool name.',
    );
  return actions;
}

export const parseIfJson = (result: unknown) =>
  typeof result === 'string' ? (parseJson(result) ?? result) : result;

export function hasFailed({ failed, result }: Action): boolean {
  if (failed) return true;
  const value = parseIfJson(result);
  if (typeof value === 'string') return /^\s*error\b/i.test(value);
  return isRecord(value) && Boolean(value.error);
}

export function toAction({
  name,
  args,
  editedArgs,
  brokenArgs,
  result,
  status,
  resources,
}: ToolCall): Action {
  return {
    name,
    args: editedArgs ?? brokenArgs ?? args,
    result,
    failed: status !== 'done',
    resources: resources?.map(({ id }) => id),
  };
}
