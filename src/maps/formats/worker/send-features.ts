import { checkLimit } from '../errors.js';
import type { LayerSummary } from '../protocol.js';
import type { TaskContext } from './serve-task.js';
import type { SourceFeature } from './source-layer.js';

/** The main thread parses a batch of this length in a few milliseconds. */
const batchChars = 200_000;

/** Sends `features` to the main thread as batches of JSON. */
export function sendFeatures(
  features: SourceFeature[],
  { sendBatch, reportProgress }: Pick<TaskContext, 'sendBatch' | 'reportProgress'>,
): Pick<LayerSummary, 'batchCount' | 'featureCount'> {
  let [batchCount, charCount, batchLength] = [0, 0, 1];
  for (let start = 0; start < features.length; batchCount++) {
    const json = JSON.stringify(features.slice(start, start + batchLength));
    checkLimit('resultChars', (charCount += json.length));
    sendBatch(json);
    reportProgress(start / features.length);
    start += batchLength;
    batchLength = Math.ceil(batchLength * Math.min(2, batchChars / json.length));
  }
  return { batchCount, featureCount: features.length };
}
