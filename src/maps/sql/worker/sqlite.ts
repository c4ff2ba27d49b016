// SQLite's C API, called through the WebAssembly exports. The package's own wrappers convert every
// argument, which is too slow for a callback that runs once per row.
import initializeSqlite from '@sqlite.org/sqlite-wasm';

type Pointer = number;
type CFunction = (...args: (number | bigint)[]) => number;

interface WasmUtilities {
  exports: Record<string, CFunction>;
  memory: WebAssembly.Memory;
  installFunction(signature: string, callback: (...args: number[]) => number | void): Pointer;
  cstrToJs(pointer: Pointer): string | null;
  allocCString(text: string): Pointer;
  alloc(byteCount: number): Pointer;
  dealloc(pointer: Pointer): void;
}

export const resultCodes = {
  ok: 0,
  error: 1,
  noMemory: 7,
  tooBig: 18,
  constraint: 19,
  row: 100,
  done: 101,
} as const;

export class Sqlite {
  readonly exports: Record<string, CFunction>;
  readonly #wasm: WasmUtilities;
  readonly #decoder = new TextDecoder();
  #bytes = new Uint8Array(0);
  #view: DataView = new DataView(this.#bytes.buffer);

  private constructor(wasm: WasmUtilities) {
    this.#wasm = wasm;
    this.exports = wasm.exports;
  }

  static async load(module: WebAssembly.Module): Promise<Sqlite> {
    const vfs = { kvvfs: true, opfs: true, 'opfs-sahpool': true, 'opfs-wl': true };
    // The loader warns of each file system that it cannot install. None is needed.
    Object.assign(globalThis, { sqlite3ApiConfig: { disable: { vfs }, warn: () => {} } });
    const initialize = initializeSqlite as (options: object) => Promise<{ wasm: unknown }>;
    const { wasm } = await new Promise<{ wasm: unknown }>((resolve, reject) => {
      const instantiateWasm = (
        imports: WebAssembly.Imports,
        onSuccess: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ) => WebAssembly.instantiate(module, imports).then((own) => onSuccess(own, module), reject);
      initialize({ instantiateWasm }).then(resolve, reject);
    });
    return new Sqlite(wasm as WasmUtilities);
  }

  /** The heap. Any call that allocates may replace it. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#refreshViews();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#refreshViews();
    return this.#view;
  }

  readInt(pointer: Pointer): number {
    return this.view.getInt32(pointer, true);
  }

  writeInt(pointer: Pointer, value: number): void {
    this.view.setInt32(pointer, value, true);
  }

  readText(pointer: Pointer, byteCount: number): string {
    return this.#decoder.decode(this.bytes.subarray(pointer, pointer + byteCount));
  }

  readCString(pointer: Pointer): string {
    return this.#wasm.cstrToJs(pointer) ?? '';
  }

  /** `pointer` is valid only during `use`. */
  withCString<Result>(text: string, use: (pointer: Pointer) => Result): Result {
    const pointer = this.#wasm.allocCString(text);
    try {
      return use(pointer);
    } finally {
      this.free(pointer);
    }
  }

  /** Zero-filled. */
  allocate(byteCount: number): Pointer {
    const pointer = this.#wasm.alloc(byteCount);
    this.bytes.fill(0, pointer, pointer + byteCount);
    return pointer;
  }

  free(pointer: Pointer): void {
    this.#wasm.dealloc(pointer);
  }

  /** A C function pointer. `signature` is Emscripten's, such as `v(pip)`. It is never freed. */
  installFunction(signature: string, callback: (...args: number[]) => number | void): Pointer {
    return this.#wasm.installFunction(signature, callback);
  }

  #refreshViews(): void {
    this.#bytes = new Uint8Array(this.#wasm.memory.buffer);
    this.#view = new DataView(this.#bytes.buffer);
  }
}
