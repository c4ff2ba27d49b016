import type { FileHandle } from 'node:fs/promises';

export interface StoredTensor {
  name: string;
  dtype: string;
  shape: number[];
  /** Where its bytes start and end in the file. */
  start: number;
  end: number;
}

const maxHeaderBytes = 100e6;

async function readExactly(file: FileHandle, start: number, length: number) {
  const bytes = new Uint8Array(length);
  const { bytesRead } = await file.read(bytes, 0, length, start);
  if (bytesRead < length) throw new Error('The safetensors file is truncated.');
  return bytes.buffer;
}

export async function listTensors(file: FileHandle): Promise<StoredTensor[]> {
  const length = Number(new DataView(await readExactly(file, 0, 8)).getBigUint64(0, true));
  if (length > maxHeaderBytes) throw new Error('This is not a safetensors file.');
  const header: Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }> =
    JSON.parse(Buffer.from(await readExactly(file, 8, length)).toString());
  delete header.__metadata__;
  return Object.entries(header).map(([name, { dtype, shape, data_offsets }]) => ({
    name,
    dtype,
    shape,
    start: 8 + length + data_offsets[0],
    end: 8 + length + data_offsets[1],
  }));
}

export async function readTensor(file: FileHandle, tensor: StoredTensor): Promise<Float32Array> {
  const { name, dtype, start, end } = tensor;
  if (dtype !== 'BF16') throw new Error(`${name} is ${dtype}, and only BF16 can be converted.`);
  // A BF16 number is the upper half of a single-precision one.
  const halves = new Uint16Array(await readExactly(file, start, end - start));
  const bits = new Uint32Array(halves.length);
  for (let index = 0; index < halves.length; index++) bits[index] = halves[index]! << 16;
  return new Float32Array(bits.buffer);
}
