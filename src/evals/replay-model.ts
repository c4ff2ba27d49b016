import type { ChatModel, ModelChunk } from '../models/chat-model.js';
import { resolveEmbed, resolveModel, type Embed, type ModelSettings } from '../models/settings.js';
import { describeChanges, computeDigest, computeFingerprint } from './fingerprint.js';
import type { RecordedRun, Recording } from './recording.js';

const tiers = ['fast', 'default', 'advanced'] as const;

const encodeVector = (vector: number[]) =>
  Buffer.from(Float32Array.from(vector).buffer).toString('base64');
const decodeVector = (text: string) => [
  ...new Float32Array(Uint8Array.from(Buffer.from(text, 'base64')).buffer),
];

/** Merges consecutive text chunks, so that the recording is readable. */
function appendChunk(reply: ModelChunk[], chunk: ModelChunk) {
  const last = reply.at(-1);
  if (last && 'text' in last && 'text' in chunk && last.type === chunk.type)
    last.text += chunk.text;
  else if (chunk.type !== 'echo')
    reply.push({ ...chunk, ...('echo' in chunk && { echo: undefined }) });
}

/**
 * Wraps the models of `settings` to record their replies. `isComplete()` is false if a reply did
 * not finish.
 */
export async function createRecorder(settings: ModelSettings, { embeddings }: Recording) {
  const sourceEmbed = await resolveEmbed(settings);
  const run: RecordedRun = { ...(sourceEmbed && { embeds: true }), exchanges: [] };
  let pendingCount = 0;

  const createRecordingModel = (tier: (typeof tiers)[number]): ChatModel => ({
    name: tier,
    async *stream(request, options) {
      pendingCount++;
      const model = await resolveModel(settings, tier);
      const exchange = { model: model.name, request: computeFingerprint(request), reply: [] };
      for await (const chunk of model.stream(request, options)) {
        appendChunk(exchange.reply, chunk);
        yield chunk;
      }
      run.exchanges.push(exchange);
      pendingCount--;
    },
  });
  const embed: Embed | undefined =
    sourceEmbed &&
    (async (texts, options) => {
      pendingCount++;
      const vectors = (await sourceEmbed(texts, options)).map(encodeVector);
      vectors.forEach((vector, index) => embeddings.set(computeDigest(texts[index]), vector));
      pendingCount--;
      // Rounded to 32-bit floats, as they will be in a replay.
      return vectors.map(decodeVector);
    });
  const models = Object.fromEntries(tiers.map((tier) => [tier, createRecordingModel(tier)]));
  return { settings: { models, embed }, run, isComplete: () => !pendingCount };
}

/**
 * Creates model settings that replay a recorded run. `getMismatches()` describes how the requests
 * differed from it.
 */
export function createReplayer({ exchanges, embeds }: RecordedRun, { embeddings }: Recording) {
  const remainingExchanges = [...exchanges];
  let firstMismatch: string[] | undefined;
  function throwMismatch(reasons: string[]): never {
    firstMismatch ??= reasons;
    throw new Error('The recording no longer matches.');
  }

  const model: ChatModel = {
    name: 'recording',
    async *stream(request) {
      const callLabel = `model call ${exchanges.length - remainingExchanges.length + 1}`;
      const index = remainingExchanges.findIndex(
        (exchange) => !describeChanges(exchange.request, request).length,
      );
      if (index >= 0)
        return yield* remainingExchanges.splice(index, 1).flatMap(({ reply }) => reply);
      const changes = remainingExchanges[0]
        ? describeChanges(remainingExchanges[0].request, request)
        : ['it was never recorded'];
      throwMismatch(changes.map((change) => `${callLabel}: ${change}`));
    },
  };
  const embed: Embed = async (texts) =>
    texts.map((text) =>
      decodeVector(
        embeddings.get(computeDigest(text)) ??
          throwMismatch([`no embedding was recorded for: ${text.slice(0, 200)}`]),
      ),
    );
  return {
    settings: {
      models: Object.fromEntries(tiers.map((tier) => [tier, model])),
      embed: embeds && embed,
    },
    getMismatches: () =>
      firstMismatch ??
      (remainingExchanges.length
        ? [
            `the last ${remainingExchanges.length} of ${exchanges.length} recorded model calls were not made`,
          ]
        : []),
  };
}
