import { sendUXSuggestion, type RunConfig } from '../../tools/run-config.js';
import { boundsToPolygon, getFeatureBounds, getPaths, getShapes } from '../geometry/shapes.js';
import { mapLimits } from '../limits.js';
import {
  describeFeature,
  findKeyField,
  formatFeatureRow,
  getDefaultFields,
  hasValue,
  identifyFeature,
} from '../query/format.js';
import type { FindResult } from '../query/table.js';
import type { FeatureListData, LayerField, MapFeature } from '../types.js';
import { describeNextPage, pageChars, takeWithinBudget } from './paging.js';
import type { Target } from './target.js';

interface ListOptions {
  fields?: LayerField[];
  /** The maximum number of rows that the model receives. */
  maxRows?: number;
  /** The index of the first feature among all matches, for a tool that pages. */
  offset?: number;
}

/** Blocks are stored with the conversation, so geometries beyond a position budget become bounding boxes. */
function limitGeometrySize(features: readonly MapFeature[]) {
  let remainingPositions: number = mapLimits.blockPositions;
  return features.map(({ geometry }) => {
    const positionCount = getShapes(geometry)
      .flatMap(getPaths)
      .reduce((sum, path) => sum + path.length, 0);
    if (positionCount > Math.max(remainingPositions, 5))
      return boundsToPolygon(getFeatureBounds([{ geometry }])!);
    remainingPositions -= positionCount;
    return geometry;
  });
}

/** Shows features to the user as a block, and returns the first rows as text for the model. */
export async function listFeatures(
  { table, title, constantFields }: Target,
  { features, total }: FindResult,
  { fields, maxRows = mapLimits.listedRows, offset }: ListOptions,
  config?: RunConfig,
): Promise<string[]> {
  if (!features.length) return [];
  const blockFeatures = features.slice(0, mapLimits.blockFeatures);
  // A field that the condition restricts to one value does not distinguish rows.
  const varyingFields = getDefaultFields(table).filter(
    ({ name }) => !constantFields.includes(name),
  );
  const keyField = findKeyField(table);
  const rows = blockFeatures.map((feature) => {
    const defaultFields = varyingFields
      .filter((field) => hasValue(feature.properties, field))
      .slice(0, 2);
    const row = describeFeature(table, feature, fields ?? defaultFields);
    if (row.label) return { ...row, isIdentified: true };
    const detailFields = (fields ?? defaultFields).filter((field) => field !== keyField);
    const { detail } = describeFeature(table, feature, detailFields);
    const isIdentified = Boolean(keyField && hasValue(feature.properties, keyField));
    return { label: identifyFeature(table, feature, keyField), detail, isIdentified };
  });
  const geometries = limitGeometrySize(blockFeatures);
  const data: FeatureListData = {
    title,
    agentId: config?.configurable?.agentId,
    total,
    features: rows.map(({ label, detail }, index) => ({
      label,
      detail,
      geometry: geometries[index] ?? null,
    })),
  };
  await sendUXSuggestion({ type: 'feature-list', data }, config);

  const page = takeWithinBudget(
    rows
      .slice(0, maxRows)
      .map((row) => formatFeatureRow(fields || !row.isIdentified ? row : { ...row, detail: '' })),
  );
  const start = offset ?? 0;
  const end = start + page.length;
  const range = start ? `Numbers ${start + 1} to ${end}` : `The first ${end}`;
  const heading = page.length < total ? `${range} (the user sees a list)` : 'They are';
  const text = page.join('; ');
  return [
    `${heading}: ${text.slice(0, pageChars)}.`,
    text.length > pageChars ? 'This row is cut. Name the other fields in outFields.' : '',
    offset === undefined ? '' : describeNextPage(end, total),
  ];
}
