import { availableParallelism } from 'node:os';
import {
  getLlama,
  LlamaGrammarEvaluationState,
  LlamaLogLevel,
  LlamaText,
  resolveChatWrapper,
  SpecialToken,
  type ChatHistoryItem,
  type ChatWrapper,
  type LlamaContextSequence,
  type LlamaModel,
  type Token,
} from 'node-llama-cpp';
import { ApiError } from '../model-server/api-error.js';
import type { Engine, EngineEvent, Generation } from '../model-server/chat/engine.js';
import { watchFreeCores } from '../model-server/local/free-cores.js';
import { PromptCache } from '../model-server/local/prompt-cache.js';

const maxContextTokens = 8192;
const minReplyTokens = 256;
/** No token of ordinary text is this long on average, so longer prompts are rejected without tokenizing. */
const maxCharsPerToken = 16;
/** A prompt is evaluated in batches, so that Stop takes effect between them. */
const promptBatchTokens = 128;

class LlamaEngine implements Engine {
  readonly parameters: number;
  readonly #model: LlamaModel;
  readonly #wrapper: ChatWrapper;
  readonly #cache: PromptCache;

  constructor(
    readonly name: string,
    private readonly sequence: LlamaContextSequence,
  ) {
    this.#model = sequence.model;
    this.parameters = this.#model.fileInsights.totalParameters;
    this.#wrapper = resolveChatWrapper(this.#model, {
      customWrapperSettings: { qwen: { thoughts: 'discourage' } },
    });
    this.#cache = new PromptCache({
      getTokens: () => sequence.contextTokens,
      save: async (path) => (await sequence.saveStateToFile(path)).fileSize,
      async load(path) {
        await sequence.clearHistory();
        // The risk is a file from another model, and this process wrote them all.
        await sequence.loadStateFromFile(path, { acceptRisk: true });
      },
    });
    process.on('exit', () => this.#cache.dispose());
  }

  async *generate(generation: Generation): AsyncGenerator<EngineEvent> {
    const { sequence } = this;
    const { turns, grammar, temperature, signal } = generation;
    const model = this.#model;
    const prompt = this.#tokenizePrompt(generation);
    const grammarEvaluationState = grammar
      ? new LlamaGrammarEvaluationState({
          model,
          grammar: await model.llama.createGrammar({ grammar }),
        })
      : undefined;

    await this.#cache.prepare(turns[0]?.role === 'system' ? turns[0].text : '', prompt);
    // The last token is always evaluated again, because that yields the first output token.
    await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
    yield { type: 'prompt', tokens: prompt.length, cachedTokens: sequence.nextTokenIndex };
    const uncachedTokens = prompt.slice(sequence.nextTokenIndex);
    while (uncachedTokens.length > promptBatchTokens) {
      await sequence.evaluateWithoutGeneratingNewTokens(
        uncachedTokens.splice(0, promptBatchTokens),
      );
      signal.throwIfAborted();
    }

    const emittedTokens = prompt.slice(-4);
    let pending: Token[] = [];
    for await (const token of sequence.evaluate(uncachedTokens, {
      temperature,
      grammarEvaluationState,
    })) {
      pending.push(token);
      const text = model.detokenize(pending, false, emittedTokens.slice(-4));
      const isPartial = text.endsWith('\uFFFD') && pending.length < 8;
      yield { type: 'token', text: isPartial ? '' : text };
      if (!isPartial) {
        emittedTokens.push(...pending);
        pending = [];
      }
      if (sequence.nextTokenIndex >= sequence.contextSize - 2) return yield { type: 'full' };
    }
  }

  /** Only the chat wrapper's markers become control tokens. The same characters in a message stay text. */
  #tokenizePrompt({ turns, prefill }: Generation): Token[] {
    const { contextSize } = this.sequence;
    const maxPromptTokens = contextSize - minReplyTokens;
    const overflowError = new ApiError({
      status: 400,
      code: 'context_length_exceeded',
      param: 'messages',
      message: `The messages exceed the context length of ${this.name}: ${maxPromptTokens} tokens, and ${minReplyTokens} for the reply.`,
    });
    if (turns.reduce((sum, { text }) => sum + text.length, 0) > maxPromptTokens * maxCharsPerToken)
      throw overflowError;

    const chatHistory = turns.map(({ role, text }): ChatHistoryItem =>
      role === 'assistant' ? { type: 'model', response: [text] } : { type: role, text },
    );
    chatHistory.push({ type: 'model', response: prefill ? [prefill] : [] });
    const { values } = this.#wrapper.generateContextState({ chatHistory }).contextText;
    // The ChatML wrapper always opens with BOS, which for SmolLM2 would double <|im_start|>.
    const isRedundantBos = (value: unknown) =>
      value instanceof SpecialToken &&
      value.value === 'BOS' &&
      !this.#model.tokens.shouldPrependBosToken;
    const text = LlamaText(values.filter((value) => !isRedundantBos(value)));
    const tokens = text.tokenize(this.#model.tokenizer);
    if (tokens.length > maxPromptTokens) throw overflowError;
    return tokens;
  }
}

export async function loadEngine(modelPath: string, fileName: string): Promise<Engine> {
  // A missing binary is an error, never a long compile.
  const llama = await getLlama({ build: 'never', logLevel: LlamaLogLevel.error });
  // Its own default is at least four threads, even on two cores.
  const cores = Math.min(llama.cpuMathCores, availableParallelism());
  llama.maxThreads = cores;
  const model = await llama.loadModel({ modelPath });
  const context = await model.createContext({
    contextSize: { max: maxContextTokens },
    threads: { ideal: cores, min: 1 },
  });
  watchFreeCores((free) => (llama.maxThreads = Math.max(1, Math.min(cores, free))));
  return new LlamaEngine(model.fileInfo.metadata.general.name ?? fileName, context.getSequence());
}
