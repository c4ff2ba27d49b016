import { open, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { alignSize, buildGgufHeader, type ModelConfig } from './gguf-header.js';
import { encodeWeights, getEncodedSize, f32, q4, q8, type Encoding } from './quantize.js';
import { listTensors, readTensor, type StoredTensor } from './safetensors.js';

export const sourceFiles = [
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'model.safetensors',
];

const ggufNames: Record<string, string> = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  lm_head: 'output',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};

/** Four bits for speed, and eight for the tensors that suffer most from rounding. */
function chooseEncoding(role: string, layer: number, { num_hidden_layers }: ModelConfig): Encoding {
  if (role.endsWith('norm')) return f32;
  if (['token_embd', 'output', 'attn_v'].includes(role)) return q8;
  const isOuter = layer < num_hidden_layers / 8 || layer === num_hidden_layers - 1;
  return role === 'ffn_down' && isOuter ? q8 : q4;
}

function planTensor(source: StoredTensor, config: ModelConfig) {
  const role = ggufNames[/(\w+)\.weight$/.exec(source.name)?.[1] ?? ''];
  if (!role) throw new Error(`The tensor ${source.name} is not one of SmolLM2's.`);
  const layer = /layers\.(\d+)/.exec(source.name)?.[1];
  const encoding = chooseEncoding(role, Number(layer), config);
  return {
    source,
    encoding,
    name: layer ? `blk.${layer}.${role}.weight` : `${role}.weight`,
    shape: source.shape,
    type: encoding.type,
    bytes: getEncodedSize((source.end - source.start) / 2, encoding),
    heads: { attn_q: config.num_attention_heads, attn_k: config.num_key_value_heads }[role],
  };
}

/** llama.cpp rotates neighbouring rows of a head, where Transformers pairs its two halves. */
function interleaveHalves(data: Buffer, rows: number, heads: number): Buffer {
  const rowBytes = data.length / rows;
  const headRows = rows / heads;
  return Buffer.concat(
    Array.from({ length: rows }, (_, row) => {
      const inHead = row % headRows;
      const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headRows / 2);
      return data.subarray(from * rowBytes, (from + 1) * rowBytes);
    }),
  );
}

/** Converts a directory of SmolLM2's `sourceFiles` to a GGUF file, which is created atomically. */
export async function convertToGguf(
  { directory, name, target }: { directory: string; name: string; target: string },
  onProgress: (doneBytes: number, totalBytes: number) => void = () => {},
): Promise<void> {
  const readJson = async (file: string) =>
    JSON.parse(await readFile(join(directory, file), 'utf8'));
  const config: ModelConfig = await readJson('config.json');
  const tokenizer = await readJson('tokenizer.json');
  const chatTemplate = (await readJson('tokenizer_config.json')).chat_template;

  const input = await open(join(directory, 'model.safetensors'));
  const output = await open(`${target}.part`, 'w');
  try {
    const tensors = (await listTensors(input)).map((tensor) => planTensor(tensor, config));
    const totalBytes = tensors.reduce((sum, { bytes }) => sum + bytes, 0);
    let doneBytes = 0;
    await output.appendFile(buildGgufHeader({ name, config, tokenizer, chatTemplate }, tensors));
    for (const { source, encoding, shape, heads, bytes } of tensors) {
      let data = encodeWeights(await readTensor(input, source), encoding);
      if (heads) data = interleaveHalves(data, shape[0]!, heads);
      await output.appendFile(Buffer.concat([data], alignSize(bytes)));
      doneBytes += bytes;
      onProgress(doneBytes, totalBytes);
    }
    await output.sync();
  } finally {
    await Promise.all([input.close(), output.close()]);
  }
  await rename(`${target}.part`, target);
}
