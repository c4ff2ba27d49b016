// KML and GPX. A worker has no DOMParser.
import { gpx, kmlWithFolders, type Folder, type Root } from '@tmcw/togeojson';
import { DOMParser, onErrorStopParsing, type Document, type Element } from '@xmldom/xmldom';
import { groupBy } from '../../../utils/group-by.js';
import { isRecord } from '../../../utils/json.js';
import { createFileError } from '../errors.js';
import { getBaseName } from '../file-names.js';
import { createSkippedContentWarning } from '../warnings.js';
import { createTextDecoder } from '../worker/decode-text.js';
import { serveReader } from '../worker/serve-reader.js';
import { wgs84, type SourceFeature, type SourceLayer } from '../worker/source-layer.js';

const styleTags = ['Style', 'StyleMap', 'styleUrl', 'visibility'];
const unsupportedTags = ['NetworkLink', 'GroundOverlay', 'PhotoOverlay'];

/** Removes the elements named `tagName`, and returns whether there were any. */
function removeElements(document: Document, tagName: string): boolean {
  const elements = Array.from(document.getElementsByTagName(tagName));
  for (const element of elements) element.parentNode?.removeChild(element);
  return elements.length > 0;
}

/** Omits what the parser adds for rendering, and unwraps a description that is HTML. */
function cleanFeature(feature: SourceFeature): SourceFeature {
  const properties = { ...feature.properties };
  delete properties.coordinateProperties;
  delete properties._gpxType;
  if (isRecord(properties.description)) properties.description = properties.description.value;
  return { ...feature, properties };
}

function listPlacemarks({ children }: Root | Folder, path: string[]): SourceFeature[] {
  return children.flatMap((child) => {
    if (child.type === 'folder')
      return listPlacemarks(child, child.meta.name ? [...path, String(child.meta.name)] : path);
    const feature = cleanFeature(child);
    if (path.length) feature.properties!.folder ??= path.join(' / ');
    return [feature];
  });
}

function findChild(parent: Element | null | undefined, localName: string): Element | undefined {
  const children = Array.from(parent?.childNodes ?? []);
  return children.find((child) => child.localName === localName) as Element | undefined;
}

/** Each KML of a KMZ is read as a layer, so a link to one of them omits nothing. */
function removeInternalLinks(document: Document): void {
  for (const link of Array.from(document.getElementsByTagName('NetworkLink'))) {
    const href = link.getElementsByTagName('href')[0]?.textContent ?? '';
    if (/^[^:]+\.kml\s*$/i.test(href)) link.parentNode?.removeChild(link);
  }
}

function readKml(document: Document, fileName: string): SourceLayer[] {
  const isInKmz = /\.kmz\//i.test(fileName);
  for (const tagName of styleTags) removeElements(document, tagName);
  if (isInKmz) removeInternalLinks(document);
  const skippedTags = unsupportedTags.filter((tagName) => removeElements(document, tagName));
  const features = listPlacemarks(kmlWithFolders(document), []);
  if (!features.length && skippedTags.length)
    throw createFileError(
      `The KML has no placemarks, and ${skippedTags.join(', ')} is not supported.`,
    );
  if (!features.length) return [];
  const title = findChild(findChild(document.documentElement, 'Document'), 'name')?.textContent;
  const warnings = skippedTags.length ? [createSkippedContentWarning(skippedTags)] : [];
  return [{ name: title?.trim() || getBaseName(fileName), features, crs: wgs84, warnings }];
}

function readGpx(document: Document): SourceLayer[] {
  const layerNames: Record<string, string> = { trk: 'tracks', rte: 'routes' };
  const groups = groupBy(
    gpx(document).features,
    ({ properties }) => layerNames[properties?._gpxType] ?? 'waypoints',
  );
  return [...groups].map(([name, features]) => ({
    name,
    features: features.map(cleanFeature),
    crs: wgs84,
  }));
}

serveReader(({ files: [{ name, bytes }], options }) => {
  const prolog = String.fromCharCode(...bytes.subarray(0, 200));
  const declaredEncoding = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(prolog)?.[1];
  const text = createTextDecoder(options.encoding ?? declaredEncoding)(bytes);
  const parser = new DOMParser({
    locator: false,
    onError: onErrorStopParsing,
    // Google Earth accepts these prefixes undeclared, so files omit them.
    xmlns: {
      gx: 'http://www.google.com/kml/ext/2.2',
      atom: 'http://www.w3.org/2005/Atom',
      xsi: 'http://www.w3.org/2001/XMLSchema-instance',
    },
  });
  const document = parser.parseFromString(text.trim(), 'text/xml');
  const rootName = document.documentElement?.localName;
  if (rootName === 'gpx') return readGpx(document);
  if (/^(kml|Document|Folder|Placemark)$/.test(rootName ?? '')) return readKml(document, name);
  throw createFileError(`The root element is <${rootName}>, not <kml> or <gpx>.`);
});
