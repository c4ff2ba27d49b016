/**
 * An engine that writes `next(generation)` in pieces of `size` characters. It replaces
 * only llama.cpp: prompts, parsing, the queue and HTTP are the real ones.
 */
export function createMockEngine(next, { name = 'Qwen3 4B', parameters = 4e9, size = 3 } = {}) {
  const generations = [];
  return {
    name,
    parameters,
    generations,
    async *generate(generation) {
      generations.push(generation);
      const text = await next(generation);
      yield { type: 'prompt', tokens: 10, cachedTokens: 4 };
      for (let at = 0; at < text.length; at += size)
        yield { type: 'token', text: text.slice(at, at + size) };
    },
  };
}
