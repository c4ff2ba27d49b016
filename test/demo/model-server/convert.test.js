import { gguf, GGMLQuantizationType } from '@huggingface/gguf';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { convertToGguf } from '../../../demo/model-server/weights/convert.js';
import { createTemporaryDirectory } from '../../helpers/model-server.js';
import { tinyModel, getWeight, width } from './tiny-model.js';

const { F32, Q4_0, Q8_0 } = GGMLQuantizationType;

function createConversionJob(files) {
  const directory = createTemporaryDirectory();
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(directory, name), bytes);
  return { directory, name: 'Tiny', target: join(directory, 'tiny.gguf') };
}

const fromHalf = (bits) =>
  (bits >> 15 ? -1 : 1) * 2 ** (((bits >> 10) & 31) - 15) * (1 + (bits & 1023) / 1024);

it('writes a GGUF file with the same weights, tokens and shapes', async () => {
  const job = createConversionJob(tinyModel);
  await convertToGguf(job);
  const { metadata, tensorInfos, tensorDataOffset } = await gguf(job.target, {
    allowLocalFile: true,
  });
  expect(metadata).toMatchObject({
    'general.name': 'Tiny',
    'tokenizer.ggml.tokens': ['<|im_end|>', 'a', 'b', 'ab'],
    'tokenizer.ggml.token_type': [3, 1, 1, 1],
    'tokenizer.ggml.merges': ['a b'],
    'tokenizer.ggml.add_bos_token': false,
  });
  expect(tensorInfos).toMatchObject([
    { name: 'token_embd.weight', dtype: Q8_0, shape: [32n, 4n] },
    { name: 'blk.0.attn_q.weight', dtype: Q4_0, shape: [32n, 32n] },
    { name: 'output_norm.weight', dtype: F32, shape: [32n] },
  ]);

  const [embedding, query, norm] = tensorInfos.map(({ offset }) =>
    readFileSync(job.target).subarray(Number(tensorDataOffset + offset)),
  );
  for (let column = 0; column < width; column++) {
    expect(norm.readFloatLE(4 * column)).toBe(getWeight(0, column));
    const byte = embedding.readInt8(34 + 2 + column);
    expect(fromHalf(embedding.readUInt16LE(34)) * byte).toBeCloseTo(getWeight(1, column), 1);
    // Within each head of four rows, the two halves are interleaved.
    for (const [row, source] of [0, 2, 1, 3, 4, 6, 5, 7].entries()) {
      const level = (query[18 * row + 2 + (column % 16)] >> (column < 16 ? 0 : 4)) & 15;
      const weight = fromHalf(query.readUInt16LE(18 * row)) * (level - 8);
      expect(weight).toBeCloseTo(getWeight(source, column));
    }
  }
});

it('writes no model file when the weights are truncated', async () => {
  const cut = tinyModel['model.safetensors'].subarray(0, -1);
  const job = createConversionJob({ ...tinyModel, 'model.safetensors': cut });
  await expect(convertToGguf(job)).rejects.toThrow('truncated');
  expect(existsSync(job.target)).toBe(false);
});
