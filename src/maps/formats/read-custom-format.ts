import type { ToolWarning } from '../../conversation/types.js';
import { raceWithSignal } from '../../utils/async.js';
import { TimeSlicer } from '../time-slicer.js';
import type { FileFormat, ParseOptions } from './types.js';

const featuresPerSlice = 200;

/**
 * Reads `file` with an app's format. Each layer is returned as a GeoJSON file, so that it is
 * validated, limited and reprojected in a worker, as the provided formats are.
 */
export async function readCustomFormat(
  format: FileFormat,
  file: File,
  options: ParseOptions,
  signal: AbortSignal,
): Promise<{ name: string; geoJson: File; warnings: ToolWarning[] }[]> {
  const reading = Promise.resolve(format.read(file, { ...options, signal }));
  const layers = await raceWithSignal(reading, signal);
  const slicer = new TimeSlicer(signal);
  const results = [];
  for (const { name, data, crs, warnings = [] } of layers) {
    const crsMember = JSON.stringify(crs ? { type: 'name', properties: { name: crs } } : null);
    const parts: BlobPart[] = [`{"type":"FeatureCollection","crs":${crsMember},"features":[`];
    for (let start = 0; start < data.features.length; start += featuresPerSlice) {
      const json = JSON.stringify(data.features.slice(start, start + featuresPerSlice));
      parts.push(new Blob([start ? ',' : '', json.slice(1, -1)]));
      await slicer.yieldIfDue();
    }
    results.push({ name, geoJson: new File([...parts, ']}'], `${name}.geojson`), warnings });
  }
  return results;
}
