import { limits, checkToolCallCount, checkLength } from '../../utils/limits.js';
import { parseJson } from '../../utils/json.js';

export interface ToolCallFragment {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
  extra_content?: unknown;
}

interface AssembledToolCall {
  id?: string;
  name: string;
  args: string;
  extraContent?: unknown;
}

const hasCompleteArguments = ({ args }: AssembledToolCall) =>
  args.trimEnd().endsWith('}') && parseJson(args) !== undefined;

/**
 * Joins streamed fragments into tool calls. It tolerates servers that omit indexes or ids, give
 * every call index 0, split or repeat the name, or send arguments as an object.
 */
export class ToolCallAssembler {
  readonly calls: AssembledToolCall[] = [];
  readonly #callsByIndex = new Map<number, AssembledToolCall>();
  #charCount = 0;

  add({ index, id, function: functionPart, extra_content }: ToolCallFragment): void {
    const rawArgs = functionPart?.arguments ?? '';
    const args = typeof rawArgs === 'string' ? rawArgs : JSON.stringify(rawArgs);
    const name = functionPart?.name ?? '';
    this.#charCount += name.length + args.length;
    checkLength(limits.streamPieceChars, this.#charCount, "The model's tool call");

    // The call that this fragment continues, or undefined if it starts a new one.
    let call = index == null ? this.calls.at(-1) : this.#callsByIndex.get(index);
    if (id && call?.id && call.id !== id) {
      // An unknown id starts a new call only if the fragment also has a name.
      call = this.calls.findLast((candidate) => candidate.id === id) ?? (name ? undefined : call);
    }

    if (call?.name && name && name !== call.name) {
      const isNameFragment = Boolean(call.id) && !call.args && !args;
      if (isNameFragment) call.name += name;
      else call = undefined;
    } else if (call?.name && name) {
      const mayStartCall = args.trimStart().startsWith('{') || (!call.id && !args);
      if (mayStartCall && hasCompleteArguments(call)) {
        const isDuplicate = Boolean(id) && args === call.args;
        if (isDuplicate) return;
        call = undefined;
      }
    }

    if (!call) {
      call = { name, args: '' };
      this.calls.push(call);
    }
    checkToolCallCount(this.calls.length);
    if (index != null) this.#callsByIndex.set(index, call);
    call.id ||= id || undefined;
    call.name ||= name;
    call.args += args;
    call.extraContent ??= extra_content;
  }
}
