import {
  GGUFValueType,
  serializeGgufMetadata,
  type GGMLQuantizationType,
  type GGUFTypedMetadata,
} from '@huggingface/gguf';

export interface ModelConfig {
  model_type: string;
  hidden_size: number;
  intermediate_size: number;
  max_position_embeddings: number;
  num_attention_heads: number;
  num_key_value_heads: number;
  num_hidden_layers: number;
  rms_norm_eps: number;
  rope_theta: number;
  vocab_size: number;
  bos_token_id: number;
  eos_token_id: number;
}

export interface Tokenizer {
  added_tokens: { id: number; content: string; special: boolean }[];
  model: { vocab: Record<string, number>; merges: (string | string[])[] };
}

export interface ModelDescription {
  name: string;
  config: ModelConfig;
  tokenizer: Tokenizer;
  chatTemplate: string;
}

export interface TensorEntry {
  name: string;
  shape: number[];
  type: GGMLQuantizationType;
  bytes: number;
}

const { ARRAY, BOOL, FLOAT32, INT32, STRING, UINT32, UINT64 } = GGUFValueType;
const tokenTypes = { normal: 1, control: 3, userDefined: 4 };
const mostlyQ4 = 2;

export const alignSize = (bytes: number) => Math.ceil(bytes / 32) * 32;

const toStringValue = (value: string) => ({ type: STRING, value });
const toUint32Value = (value: number) => ({ type: UINT32, value });

function buildTokenizerMetadata({ config, tokenizer, chatTemplate }: ModelDescription) {
  const tokens = Array.from({ length: config.vocab_size }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => tokenTypes.normal);
  for (const [token, id] of Object.entries(tokenizer.model.vocab)) tokens[id] = token;
  for (const { id, content, special } of tokenizer.added_tokens) {
    tokens[id] = content;
    types[id] = special ? tokenTypes.control : tokenTypes.userDefined;
  }
  const merges = tokenizer.model.merges.map((pair) => [pair].flat().join(' '));
  return {
    'tokenizer.ggml.model': toStringValue('gpt2'),
    'tokenizer.ggml.pre': toStringValue('smollm'),
    'tokenizer.ggml.tokens': { type: ARRAY, subType: STRING, value: tokens },
    'tokenizer.ggml.token_type': { type: ARRAY, subType: INT32, value: types },
    'tokenizer.ggml.merges': { type: ARRAY, subType: STRING, value: merges },
    'tokenizer.ggml.bos_token_id': toUint32Value(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': toUint32Value(config.eos_token_id),
    'tokenizer.ggml.add_bos_token': { type: BOOL, value: false },
    'tokenizer.chat_template': toStringValue(chatTemplate),
  };
}

function serializeMetadata(model: ModelDescription, tensorCount: number): Uint8Array {
  const { config } = model;
  const metadata = {
    version: toUint32Value(3),
    tensor_count: { type: UINT64, value: BigInt(tensorCount) },
    'general.architecture': toStringValue('llama'),
    'general.name': toStringValue(model.name),
    'general.file_type': toUint32Value(mostlyQ4),
    'general.quantization_version': toUint32Value(2),
    'llama.block_count': toUint32Value(config.num_hidden_layers),
    'llama.context_length': toUint32Value(config.max_position_embeddings),
    'llama.embedding_length': toUint32Value(config.hidden_size),
    'llama.feed_forward_length': toUint32Value(config.intermediate_size),
    'llama.attention.head_count': toUint32Value(config.num_attention_heads),
    'llama.attention.head_count_kv': toUint32Value(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': { type: FLOAT32, value: config.rms_norm_eps },
    'llama.rope.freq_base': { type: FLOAT32, value: config.rope_theta },
    'llama.rope.dimension_count': toUint32Value(config.hidden_size / config.num_attention_heads),
    'llama.vocab_size': toUint32Value(config.vocab_size),
    ...buildTokenizerMetadata(model),
  };
  // Unpadded, because the table of tensors follows at once.
  return serializeGgufMetadata(metadata as unknown as GGUFTypedMetadata, { alignment: 1 });
}

/** All that comes before the tensors' data in a GGUF file. */
export function buildGgufHeader(model: ModelDescription, tensors: TensorEntry[]): Buffer {
  const parts = [serializeMetadata(model, tensors.length)];
  let offset = 0;
  for (const { name, shape, type, bytes } of tensors) {
    const entry = Buffer.alloc(24 + name.length + 8 * shape.length);
    let cursor = entry.writeBigUInt64LE(BigInt(name.length));
    cursor += entry.write(name, cursor);
    cursor = entry.writeUInt32LE(shape.length, cursor);
    for (const size of shape.toReversed()) cursor = entry.writeBigUInt64LE(BigInt(size), cursor);
    entry.writeBigUInt64LE(BigInt(offset), entry.writeUInt32LE(type, cursor));
    parts.push(entry);
    offset += alignSize(bytes);
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header], alignSize(header.length));
}
