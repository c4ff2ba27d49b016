export const width = 32;

/** Weights that BF16 represents exactly. Each row has a size of its own, so that rows are distinguishable. */
export const getWeight = (row, column) => ((row + 1) * ((column % 8) - 4)) / 4;

function safetensors(shapes) {
  const header = { __metadata__: { format: 'pt' } };
  const halves = [];
  for (const [name, shape] of Object.entries(shapes)) {
    const start = halves.length * 2;
    for (let at = 0; at < shape.reduce((a, b) => a * b); at++) {
      const single = new Float32Array([getWeight(Math.floor(at / width), at % width)]);
      halves.push(new Uint16Array(single.buffer)[1]);
    }
    header[name] = { dtype: 'BF16', shape, data_offsets: [start, halves.length * 2] };
  }
  const text = Buffer.from(JSON.stringify(header));
  const length = Buffer.from(new BigUint64Array([BigInt(text.length)]).buffer);
  return Buffer.concat([length, text, Buffer.from(new Uint16Array(halves).buffer)]);
}

const json = (value) => Buffer.from(JSON.stringify(value));

/** The files of a model in SmolLM2's shape, a few kilobytes in all. */
export const tinyModel = {
  'config.json': json({
    hidden_size: width,
    intermediate_size: width,
    max_position_embeddings: 128,
    num_attention_heads: 8,
    num_key_value_heads: 8,
    num_hidden_layers: 1,
    rms_norm_eps: 1e-5,
    rope_theta: 10000,
    vocab_size: 4,
    bos_token_id: 0,
    eos_token_id: 0,
  }),
  'tokenizer.json': json({
    added_tokens: [{ id: 0, content: '<|im_end|>', special: true }],
    model: { vocab: { a: 1, b: 2, ab: 3 }, merges: [['a', 'b']] },
  }),
  'tokenizer_config.json': json({ chat_template: '{{ messages }}' }),
  'model.safetensors': safetensors({
    'model.embed_tokens.weight': [4, width],
    'model.layers.0.self_attn.q_proj.weight': [width, width],
    'model.norm.weight': [width],
  }),
};
