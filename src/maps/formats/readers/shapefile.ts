import { parseShp } from 'shpjs';
import { createFileError } from '../errors.js';
import { getBaseName, getExtension } from '../file-names.js';
import { createMissingPartWarning } from '../warnings.js';
import { createTextDecoder } from '../worker/decode-text.js';
import { readDbf } from '../worker/read-dbf.js';
import { serveReader } from '../worker/serve-reader.js';
import { createFeature } from '../worker/source-layer.js';

const fileCode = 9994;
const headerBytes = 100;
const codePageLabels: Record<string, string> = {
  65001: 'utf-8',
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
};

/** The `TextDecoder` label of a `.cpg`, which has a name or a code page number. Undefined if there is none. */
function getEncodingLabel(cpg: string): string | undefined {
  const codePage = /^(?:ANSI|OEM|CP)? ?(\d+)$/i.exec(cpg)?.[1];
  const label = codePage
    ? (codePageLabels[codePage] ??
      codePage.replace(/^8859/, 'iso-8859-').replace(/^\d/, 'windows-$&'))
    : cpg;
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/** shpjs would return the complete records of a truncated file, with no error. */
function readGeometries(shp: Uint8Array) {
  const view = new DataView(shp.buffer, shp.byteOffset, shp.byteLength);
  if (shp.length < headerBytes || view.getInt32(0) !== fileCode)
    throw createFileError('The .shp has no Shapefile header.');
  const declaredBytes = view.getUint32(24) * 2;
  if (declaredBytes > shp.length)
    throw createFileError(`The .shp is truncated: it has ${shp.length} of ${declaredBytes} bytes.`);
  return parseShp(shp);
}

serveReader(({ files, options }) => {
  const name = getBaseName(files[0].name);
  const findPart = (extension: string) =>
    files.find((file) => getExtension(file.name) === extension)?.bytes;
  const readTextPart = (extension: string) => new TextDecoder().decode(findPart(extension)).trim();
  const [shp, dbf, prj] = [findPart('shp'), findPart('dbf'), readTextPart('prj')];
  if (!shp && (!dbf || prj)) throw createFileError(`${name}.shp is missing.`);

  const encoding = options.encoding ?? getEncodingLabel(readTextPart('cpg'));
  const records = dbf && readDbf(dbf, createTextDecoder(encoding));
  const geometries = shp && readGeometries(shp);
  if (records && geometries && records.length !== geometries.length)
    throw createFileError(
      `The .shp has ${geometries.length} shapes, but the .dbf has ${records.length} records.`,
    );
  const features = (records ?? geometries!.map(() => ({}))).flatMap((properties, index) =>
    properties ? [createFeature(geometries?.[index], properties)] : [],
  );
  const crs = !shp ? 'none' : prj ? [prj] : 'unknown';
  return [{ name, features, crs, warnings: dbf ? [] : [createMissingPartWarning(name)] }];
});
