import { GGMLQuantizationType } from '@huggingface/gguf';

/** One of ggml's ways to store weights, block by block. */
export interface Encoding {
  type: GGMLQuantizationType;
  blockWeights: number;
  blockBytes: number;
  writeBlock(weights: Float32Array, from: number, out: Buffer, outputOffset: number): void;
}

const single = new Float32Array(1);
const singleBits = new Uint32Array(single.buffer);

/** The bits of the nearest half-precision number. Node 20 has no Float16Array. */
function toHalf(value: number): number {
  const sign = value < 0 ? 0x8000 : 0;
  const size = Math.min(Math.abs(value), 65504);
  if (size < 2 ** -14) return sign | Math.round(size * 2 ** 24);
  single[0] = size;
  return sign | ((singleBits[0]! - (112 << 23) + 0x1000) >> 13);
}

/** The weight furthest from zero among 32, with its sign. */
function findLargestWeight(weights: Float32Array, from: number): number {
  let found = 0;
  let size = 0;
  for (let index = from; index < from + 32; index++) {
    const weight = weights[index]!;
    if (Math.abs(weight) <= size) continue;
    found = weight;
    size = Math.abs(weight);
  }
  return found;
}

export const f32: Encoding = {
  type: GGMLQuantizationType.F32,
  blockWeights: 1,
  blockBytes: 4,
  writeBlock: (weights, from, out, outputOffset) => out.writeFloatLE(weights[from]!, outputOffset),
};

/** A scale, then 32 signed bytes. */
export const q8: Encoding = {
  type: GGMLQuantizationType.Q8_0,
  blockWeights: 32,
  blockBytes: 34,
  writeBlock(weights, from, out, outputOffset) {
    const scale = Math.abs(findLargestWeight(weights, from)) / 127;
    const inverse = scale && 1 / scale;
    out.writeUInt16LE(toHalf(scale), outputOffset);
    for (let index = 0; index < 32; index++)
      out[outputOffset + 2 + index] = ((weights[from + index]! * inverse + 128.5) | 0) - 128;
  },
};

/** A scale, then 32 levels from -8 to 7: the first 16 in the low halves of the bytes. */
export const q4: Encoding = {
  type: GGMLQuantizationType.Q4_0,
  blockWeights: 32,
  blockBytes: 18,
  writeBlock(weights, from, out, outputOffset) {
    const largestWeight = findLargestWeight(weights, from);
    const inverse = largestWeight && -8 / largestWeight;
    let product = 0;
    let squares = 0;
    for (let index = 0; index < 16; index++) {
      const first = weights[from + index]!;
      const second = weights[from + index + 16]!;
      const low = Math.min(15, (first * inverse + 8.5) | 0);
      const high = Math.min(15, (second * inverse + 8.5) | 0);
      out[outputOffset + 2 + index] = low | (high << 4);
      product += first * (low - 8) + second * (high - 8);
      squares += (low - 8) * (low - 8) + (high - 8) * (high - 8);
    }
    // The scale that fits the chosen levels best, by least squares.
    out.writeUInt16LE(toHalf(squares && product / squares), outputOffset);
  },
};

export const getEncodedSize = (count: number, { blockWeights, blockBytes }: Encoding) =>
  (count / blockWeights) * blockBytes;

export function encodeWeights(weights: Float32Array, encoding: Encoding): Buffer {
  const { blockWeights, blockBytes, writeBlock } = encoding;
  const out = Buffer.alloc(getEncodedSize(weights.length, encoding));
  for (
    let from = 0, outputOffset = 0;
    from < weights.length;
    from += blockWeights, outputOffset += blockBytes
  )
    writeBlock(weights, from, out, outputOffset);
  return out;
}
