import { getTextKey } from '../../catalog/text.js';
import { createSqlError } from '../errors.js';
import type { Accumulator, FunctionDefinition, Value } from '../functions/definition.js';
import { textCollation } from '../internal-names.js';
import type { Sqlite } from './sqlite.js';
import type { ValueCodec } from './value-codec.js';

const utf8 = 1;
/** Lets SQLite evaluate a call with constant arguments once. */
const deterministic = 0x800;

/** Connects JavaScript functions, and the text collation, to SQLite. */
export class FunctionRegistry {
  readonly #callScalar: number;
  readonly #stepAggregate: number;
  readonly #finishAggregate: number;
  readonly #compareText: number;
  /** By the address of the aggregate's context. */
  readonly #accumulators = new Map<number, Accumulator>();
  #definitions: readonly FunctionDefinition[] = [];

  constructor(
    private readonly sqlite: Sqlite,
    private readonly codec: ValueCodec,
    onError: (error: unknown) => void,
  ) {
    const { exports } = sqlite;
    const install = (
      signature: string,
      run: (definition: FunctionDefinition, context: number, args: Value[]) => void,
    ) =>
      sqlite.installFunction(signature, (context, count = 0, pointers = 0) => {
        const definition = this.#definitions[exports.sqlite3_user_data!(context)]!;
        try {
          const args: Value[] = [];
          for (let index = 0; index < count; index++)
            args.push(codec.read(sqlite.readInt(pointers + 4 * index)));
          run(definition, context, args);
        } catch (error) {
          const isOwn = error instanceof Error && 'code' in error;
          onError(isOwn ? error : createSqlError(`${definition.name} failed: ${String(error)}`));
          exports.sqlite3_result_error_code!(context, 1);
        }
      });

    this.#callScalar = install('v(iii)', (definition, context, args) =>
      this.codec.write(context, definition.call!(args)),
    );
    this.#stepAggregate = install('v(iii)', (definition, context, args) =>
      this.#getAccumulator(definition, context).add(args),
    );
    this.#finishAggregate = install('v(i)', (definition, context) => {
      const accumulator = this.#getAccumulator(definition, context);
      this.#accumulators.delete(exports.sqlite3_aggregate_context!(context, 1));
      this.codec.write(context, accumulator.finish());
    });
    this.#compareText = sqlite.installFunction('i(iiiii)', (_, length, text, otherLength, other) =>
      this.#compare(text, length, other, otherLength),
    );
  }

  /** Replaces the definitions of the previous database, which must be closed. */
  register(database: number, definitions: readonly FunctionDefinition[]): void {
    const { sqlite } = this;
    this.#definitions = definitions;
    for (const [index, { name, arities, call }] of definitions.entries()) {
      const callbacks = call
        ? [this.#callScalar, 0, 0]
        : [0, this.#stepAggregate, this.#finishAggregate];
      sqlite.withCString(name, (pointer) => {
        for (const arity of arities)
          sqlite.exports.sqlite3_create_function!(
            ...[database, pointer, arity, utf8 | deterministic, index, ...callbacks],
          );
      });
    }
    sqlite.withCString(textCollation, (name) =>
      sqlite.exports.sqlite3_create_collation!(database, name, utf8, 0, this.#compareText),
    );
  }

  #getAccumulator(definition: FunctionDefinition, context: number): Accumulator {
    const address = this.sqlite.exports.sqlite3_aggregate_context!(context, 1);
    const accumulator = this.#accumulators.get(address) ?? definition.createAccumulator!();
    this.#accumulators.set(address, accumulator);
    return accumulator;
  }

  #compare(text: number, length: number, other: number, otherLength: number): number {
    if (length === otherLength) {
      const { bytes } = this.sqlite;
      let index = 0;
      while (index < length && bytes[text + index] === bytes[other + index]) index++;
      if (index === length) return 0;
    }
    const key = getTextKey(this.sqlite.readText(text, length));
    const otherKey = getTextKey(this.sqlite.readText(other, otherLength));
    if (key === otherKey) return 0;
    return key < otherKey ? -1 : 1;
  }
}
