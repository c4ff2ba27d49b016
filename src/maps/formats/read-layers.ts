import { AssistantError } from '../../utils/errors.js';
import { assertWebAssemblyAllowed, compileSqlite } from '../sql/start-worker.js';
import { TimeSlicer } from '../time-slicer.js';
import { groupDatasets, type Dataset, type ReaderName } from './datasets.js';
import { checkLimit, createFileError, withFileName } from './errors.js';
import { expandArchives } from './expand-archives.js';
import type { EncodedLayer } from './protocol.js';
import { readCustomFormat } from './read-custom-format.js';
import { runLayerTask, type TaskOptions } from './run-task.js';
import type { FileLayer, ParseOptions, ReadLayersOptions } from './types.js';
import { validateParseOptions } from './validate-options.js';
import { createSkippedContentWarning } from './warnings.js';

const sumSizes = (files: File[]) => files.reduce((sum, { size }) => sum + size, 0);

/** A copy of `task` whose progress from 0 to 1 is reported as `start` to `end`. */
const scaleProgress = (task: TaskOptions, start: number, end: number): TaskOptions => ({
  ...task,
  onProgress: (fraction) => task.onProgress(start + (end - start) * fraction),
});

async function runReader(
  reader: ReaderName,
  parts: File[],
  options: ParseOptions,
  task: TaskOptions,
): Promise<EncodedLayer[]> {
  if (reader === 'geopackage') await assertWebAssemblyAllowed();
  const files = await Promise.all(
    parts.map(async (part) => ({
      name: part.name,
      bytes: new Uint8Array(await part.arrayBuffer()),
    })),
  );
  const transfer = files.map(({ bytes }) => bytes.buffer);
  const addSqlite = async (isInline: boolean) => ({ sqliteModule: await compileSqlite(isInline) });
  const prepareRequest = reader === 'geopackage' ? addSqlite : undefined;
  return runLayerTask(reader, { files, options }, { ...task, transfer }, prepareRequest);
}

async function parseDataset({ files, reader }: Dataset, options: ParseOptions, task: TaskOptions) {
  if (typeof reader === 'string') return runReader(reader, files, options, task);
  const layers: EncodedLayer[] = [];
  const converted = await readCustomFormat(reader, files[0], options, task.signal);
  for (const { name, geoJson, warnings } of converted) {
    const [layer] = await runReader('json', [geoJson], { crs: options.crs }, task);
    layers.push({ ...layer!, name, warnings: [...warnings, ...layer!.warnings] });
  }
  return layers;
}

async function reprojectLayer(layer: EncodedLayer, options: ParseOptions, task: TaskOptions) {
  if (!layer.crs) return layer;
  const [reprojected] = await runLayerTask('reproject', { layer, options }, task);
  return reprojected!;
}

async function decodeLayer(
  { name, batches, featureCount, warnings }: EncodedLayer,
  { signal, onProgress }: TaskOptions,
): Promise<FileLayer> {
  const slicer = new TimeSlicer(signal);
  const features: FileLayer['data']['features'] = [];
  // Each batch is removed once it is parsed, so that its memory is released.
  for (let json = batches.shift(); json; json = batches.shift()) {
    features.push(...JSON.parse(json));
    onProgress(features.length / featureCount);
    await slicer.yieldIfDue();
  }
  return { name, data: { type: 'FeatureCollection', features }, warnings };
}

/** Layer names become table names, which must differ in more than letter case. */
function makeNamesUnique(layers: FileLayer[]): void {
  const usedNames = new Set<string>();
  for (const layer of layers) {
    const { name } = layer;
    for (let suffix = 2; usedNames.has(layer.name.toLowerCase()); suffix++)
      layer.name = `${name}_${suffix}`;
    usedNames.add(layer.name.toLowerCase());
  }
}

function listFiles(input: File | Iterable<File>): File[] {
  const files = Symbol.iterator in Object(input) ? [...(input as Iterable<File>)] : [input as File];
  const isFile = (file?: File) => typeof file?.name === 'string' && 'arrayBuffer' in file;
  if (files.length && files.every(isFile)) return files;
  throw new AssistantError(
    'bad-arguments',
    'readLayers takes a File, or a non-empty list of them.',
  );
}

/** Calls `onProgress` at most once per percent, and never after `signal` has aborted. */
function throttleProgress(onProgress: ReadLayersOptions['onProgress'], signal: AbortSignal) {
  let lastPercent = -1;
  return (fraction: number) => {
    const percent = Math.floor(fraction * 100);
    if (percent <= lastPercent || signal.aborted) return;
    lastPercent = percent;
    onProgress?.(percent / 100);
  };
}

export async function readLayers(
  input: File | Iterable<File>,
  options: ReadLayersOptions = {},
): Promise<FileLayer[]> {
  const { formats = [], signal = new AbortController().signal } = options;
  const parseOptions = validateParseOptions(options);
  const inputs = listFiles(input);
  const inputNames = inputs.map(({ name }) => name).join(', ');
  await withFileName(inputNames, signal, async () => checkLimit('fileBytes', sumSizes(inputs)));
  const task = { signal, onProgress: throttleProgress(options.onProgress, signal) };
  task.onProgress(0);

  const { files, skippedNames } = await expandArchives(inputs, formats, signal);
  const datasets = groupDatasets(files, formats);
  const layers: FileLayer[] = [];
  let [featureCount, charCount] = [0, 0];
  for (const [index, dataset] of datasets.entries()) {
    const datasetTask = scaleProgress(task, index / datasets.length, (index + 1) / datasets.length);
    await withFileName(dataset.files[0].name, signal, async () => {
      if (!dataset.files[0].size) throw createFileError('The file is empty.');
      const parsed = await parseDataset(dataset, parseOptions, scaleProgress(datasetTask, 0, 0.7));
      const step = 0.29 / parsed.length;
      for (const [layerIndex, layer] of parsed.entries()) {
        checkLimit('features', (featureCount += layer.featureCount));
        for (const { length } of layer.batches) checkLimit('resultChars', (charCount += length));
        const start = 0.7 + step * layerIndex;
        const layerTask = scaleProgress(datasetTask, start, start + step);
        const reprojected = await reprojectLayer(
          layer,
          parseOptions,
          scaleProgress(layerTask, 0, 0.5),
        );
        layers.push(await decodeLayer(reprojected, scaleProgress(layerTask, 0.5, 1)));
      }
    });
  }
  await withFileName(inputNames, signal, async () => {
    if (!layers.length) throw createFileError('The file has no features or rows.');
  });
  if (skippedNames.length) layers[0]!.warnings.push(createSkippedContentWarning(skippedNames));
  makeNamesUnique(layers);
  signal.throwIfAborted();
  task.onProgress(1);
  return layers;
}
