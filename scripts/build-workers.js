import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';
import { buildEpsgTable } from './build-epsg-table.js';

const root = join(import.meta.dirname, '..');
const sqlBanner = `/*! Includes SQLite (public domain; its npm package is Apache-2.0), JSTS (EDL-1.0, Björn Harrtell and the JTS authors), GeographicLib (MIT, Charles Karney) and Flatbush (ISC, Vladimir Agafonkin). */`;
const readerBanner = `/*! The file readers include Papa Parse, read-excel-file, saxen, fflate, shpjs, xmldom, hyparquet, fzstd, betterknown and Proj4js (MIT); topojson-client and epsg-index (ISC); togeojson (BSD-2-Clause); FlatGeobuf (BSD-3-Clause); FlatBuffers (Apache-2.0); SQLite (public domain); and definitions from the EPSG Dataset (IOGP). */`;

/** Another process may be reading `path`, so it is replaced at once, and only if it has changed. */
function updateFile(path, contents) {
  const bytes = Buffer.from(contents);
  try {
    if (bytes.equals(readFileSync(path))) return;
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
  }
  writeFileSync(`${path}.${process.pid}`, bytes);
  renameSync(`${path}.${process.pid}`, path);
}

/** Returns the script of each entry point, by its base name. */
function bundleWorkers(entryPoints, banner) {
  const { outputFiles } = buildSync({
    absWorkingDir: root,
    entryPoints,
    outdir: 'workers',
    bundle: true,
    minify: true,
    write: false,
    format: 'iife',
    target: 'es2022',
    banner: { js: banner },
    // SQLite's loader needs it only to locate its own files, and the page sends the compiled module.
    define: { 'import.meta.url': '"file:///"' },
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path, '.js'), text]));
}

const createSourceModule = (source) => `export const workerSource = ${JSON.stringify(source)};\n`;

function buildSqlFiles() {
  const { main: source } = bundleWorkers(['src/maps/sql/worker/main.ts'], sqlBanner);
  const modulePath = createRequire(import.meta.url).resolve('@sqlite.org/sqlite-wasm/sqlite3.wasm');
  const moduleBytes = readFileSync(modulePath);
  return {
    'sql-worker.js': source,
    'sqlite3.wasm': moduleBytes,
    'inline.js': `${createSourceModule(source)}export const moduleBase64 = "${moduleBytes.toString('base64')}";\n`,
  };
}

function buildReaderFiles() {
  updateFile(join(root, 'src/maps/formats/generated/epsg.js'), buildEpsgTable());
  const directory = join(root, 'src/maps/formats/readers');
  const entryPoints = readdirSync(directory)
    .filter((name) => !name.endsWith('.d.ts'))
    .map((name) => join(directory, name));
  return Object.fromEntries(
    Object.entries(bundleWorkers(entryPoints, readerBanner)).flatMap(([name, source]) => [
      [`${name}-worker.js`, source],
      [`${name}.inline.js`, createSourceModule(source)],
    ]),
  );
}

/** Writes the files that `src/maps/worker/start-worker.ts` loads, under each of `sourceDirectories`. */
export function buildWorkers(sourceDirectories = ['src']) {
  const filesByFeature = { sql: buildSqlFiles(), formats: buildReaderFiles() };
  for (const sourceDirectory of sourceDirectories) {
    for (const [feature, files] of Object.entries(filesByFeature)) {
      const directory = join(root, sourceDirectory, 'maps', feature, 'generated');
      mkdirSync(directory, { recursive: true });
      for (const [name, contents] of Object.entries(files))
        updateFile(join(directory, name), contents);
    }
  }
}
