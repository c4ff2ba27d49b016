// Assigns files to formats by extension, and joins the parts of each Shapefile.
import { groupBy } from '../../utils/group-by.js';
import { getExtension, removeExtension } from './file-names.js';
import type { FileFormat } from './types.js';
import type { WorkerName } from './worker-scripts.js';

const extensionsByReader = {
  csv: ['csv', 'tsv', 'tab', 'dsv', 'psv', 'txt'],
  excel: ['xlsx', 'xlsm'],
  json: ['geojson', 'json', 'topojson'],
  // In this order, the first part that is present names the dataset.
  shapefile: ['shp', 'dbf', 'prj', 'cpg'],
  xml: ['kml', 'gpx'],
  geopackage: ['gpkg'],
  flatgeobuf: ['fgb'],
  geoparquet: ['parquet', 'geoparquet'],
} satisfies Partial<Record<WorkerName, string[]>>;

export type ReaderName = keyof typeof extensionsByReader;

export const archiveExtensions = ['zip', 'kmz'];
export const dataExtensions = Object.values(extensionsByReader).flat();

/** Indexes and metadata that GIS programs write beside a Shapefile. */
const sidecarPattern = /\.(shx|sb[nx]|qix|qpj|qmd|cst|fix|atx|shp\.xml)$/i;

export const isSidecar = (name: string) => sidecarPattern.test(name);

export interface Dataset {
  files: [File, ...File[]];
  reader: ReaderName | FileFormat;
}

export function findReader(name: string, formats: FileFormat[]): Dataset['reader'] | undefined {
  const extension = getExtension(name);
  const readerNames = Object.keys(extensionsByReader) as ReaderName[];
  return (
    formats.find(({ extensions }) => extensions.some((own) => own.toLowerCase() === extension)) ??
    readerNames.find((reader) => extensionsByReader[reader].includes(extension))
  );
}

/** Each of `files` must have a reader. */
export function groupDatasets(files: File[], formats: FileFormat[]): Dataset[] {
  const getPartIndex = ({ name }: File) => extensionsByReader.shapefile.indexOf(getExtension(name));
  const groups = groupBy(files, (file) =>
    findReader(file.name, formats) === 'shapefile'
      ? removeExtension(file.name).toLowerCase()
      : file,
  );
  return [...groups.values()].map((parts) => {
    const sorted = parts.toSorted((a, b) => getPartIndex(a) - getPartIndex(b)) as Dataset['files'];
    return { files: sorted, reader: findReader(sorted[0].name, formats)! };
  });
}
