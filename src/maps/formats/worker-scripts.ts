// A bundler copies a file only if its URL is a literal, so each worker is spelled out.
import type { WorkerScript } from '../worker/start-worker.js';

export const workerScripts = {
  csv: {
    getUrl: () => new URL('./generated/csv-worker.js', import.meta.url),
    importSource: () => import('./generated/csv.inline.js'),
  },
  excel: {
    getUrl: () => new URL('./generated/excel-worker.js', import.meta.url),
    importSource: () => import('./generated/excel.inline.js'),
  },
  json: {
    getUrl: () => new URL('./generated/json-worker.js', import.meta.url),
    importSource: () => import('./generated/json.inline.js'),
  },
  shapefile: {
    getUrl: () => new URL('./generated/shapefile-worker.js', import.meta.url),
    importSource: () => import('./generated/shapefile.inline.js'),
  },
  xml: {
    getUrl: () => new URL('./generated/xml-worker.js', import.meta.url),
    importSource: () => import('./generated/xml.inline.js'),
  },
  geopackage: {
    getUrl: () => new URL('./generated/geopackage-worker.js', import.meta.url),
    importSource: () => import('./generated/geopackage.inline.js'),
  },
  flatgeobuf: {
    getUrl: () => new URL('./generated/flatgeobuf-worker.js', import.meta.url),
    importSource: () => import('./generated/flatgeobuf.inline.js'),
  },
  geoparquet: {
    getUrl: () => new URL('./generated/geoparquet-worker.js', import.meta.url),
    importSource: () => import('./generated/geoparquet.inline.js'),
  },
  reproject: {
    getUrl: () => new URL('./generated/reproject-worker.js', import.meta.url),
    importSource: () => import('./generated/reproject.inline.js'),
  },
  unzip: {
    getUrl: () => new URL('./generated/unzip-worker.js', import.meta.url),
    importSource: () => import('./generated/unzip.inline.js'),
  },
} satisfies Record<string, WorkerScript>;

export type WorkerName = keyof typeof workerScripts;
