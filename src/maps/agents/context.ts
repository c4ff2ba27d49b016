import { getRunLink, type RunConfig } from '../../tools/run-config.js';
import {
  getConfiguredMap,
  type ConfiguredLayer,
  type ConfiguredMap,
} from '../catalog/configure-map.js';
import { formatList, getLayerName, truncateValue } from '../catalog/names.js';
import { isPersonalField } from '../catalog/roles.js';
import { getFieldSettings } from '../catalog/settings.js';
import { getUserTimeZone, toWallClock } from '../catalog/time-zone.js';
import { findKeyField, formatNumber, formatProperties } from '../query/format.js';
import { Table } from '../query/table.js';
import { getMapState } from '../state/map-state.js';
import { listSpatialResources } from '../tools/spatial-resources.js';
import type { MapFeature } from '../types.js';
import { formatTimestamp } from '../where/dates.js';
import { describeLayer, rankByRelevance } from './layer-context.js';

export interface MapContextOptions {
  config?: RunConfig;
  /** Lists the layers without their fields, for an agent that writes no queries. */
  withoutFields?: boolean;
}

const maxDescribedLayers = 8;
const maxNamedLayers = 30;
const maxHints = 5;
const maxSelected = 3;

/** The names of a layer's fields, as far as they are known without a request to a service. */
async function listKnownFieldNames(layer: ConfiguredLayer, signal?: AbortSignal) {
  const settings = layer.catalog?.settings ?? {};
  const configured = Object.entries(settings.fields ?? {}).flatMap(([name, field]) =>
    field.hidden ? [] : [name, field.alias],
  );
  if (layer.fields || layer.isBasemap) return configured;
  const [first] = (await layer.features({ signal, limit: 1 })).features;
  const stored = Object.keys(first?.properties ?? {});
  return [...configured, ...stored.filter((name) => !getFieldSettings(settings, name).hidden)];
}

/** The app's layers before the basemap's. If not all can be described, the relevant ones come first. */
async function sortLayers(layers: ConfiguredLayer[], request: string, signal?: AbortSignal) {
  let sorted = layers;
  if (layers.length > maxDescribedLayers) {
    const fieldNames = await Promise.all(
      layers.map((layer) => listKnownFieldNames(layer, signal).catch(() => [])),
    );
    sorted = layers.toSorted((a, b) => Number(a.visible === false) - Number(b.visible === false));
    sorted = rankByRelevance(sorted, request, (layer) => fieldNames[layers.indexOf(layer)]!);
    sorted = rankByRelevance(sorted, request, ({ title, description, aliases = [] }) => [
      title,
      description,
      ...aliases,
    ]);
  }
  return sorted.toSorted((a, b) => Number(!!a.isBasemap) - Number(!!b.isBasemap));
}

async function describeLayers(
  layers: ConfiguredLayer[],
  { config, withoutFields }: MapContextOptions,
) {
  const request = config?.configurable?.agentExecutionContext?.assignedTask ?? '';
  const signal = config?.signal;
  const sorted = await sortLayers(layers, request, signal);
  const getName = (layer: ConfiguredLayer) => truncateValue(getLayerName(layer, layers));
  const getStatusSuffix = ({ visible, catalog }: ConfiguredLayer) => {
    if (visible === false) return ' (hidden)';
    return catalog?.state.filter ? ' (filtered)' : '';
  };
  const listNames = (subset: ConfiguredLayer[]) => {
    const names = subset.map((layer) => getName(layer) + getStatusSuffix(layer));
    const suffix = names.length > maxNamedLayers ? ' (listLayers lists all)' : '';
    return formatList(names, maxNamedLayers) + suffix;
  };
  if (withoutFields || !layers.length)
    return { lines: [`Layers: ${listNames(sorted)}`], hints: [] };

  const options = { request, signal, smallModel: getRunLink(config)?.smallModel };
  const described = await Promise.all(
    sorted.slice(0, maxDescribedLayers).map(async (layer) => ({
      name: getName(layer),
      ...(await describeLayer(layer, options).catch(() => ({
        text: ': (did not load)',
        mentions: [],
      }))),
    })),
  );
  const otherLayers = sorted.slice(maxDescribedLayers);
  const lines = [
    'Layers, with their fields:',
    ...described.map(({ name, text }) => `- ${name}${text}`),
    otherLayers.length ? `Other layers: ${listNames(otherLayers)}` : '',
  ];
  const hints = described.flatMap(({ name, mentions }) =>
    mentions.map((part) => `The request may mean the layer ${name}, ${part}`),
  );
  return { lines, hints: hints.slice(0, maxHints) };
}

/** A selected feature's name and key first. Hidden and personal fields are omitted. */
async function describeSelected(
  map: ConfiguredMap,
  layers: ConfiguredLayer[],
  feature: MapFeature & { layerId?: string },
): Promise<string> {
  const layer = layers.find(({ id }) => id === feature.layerId);
  const table = layer && (await Table.open(layer).catch(() => undefined));
  if (!table) {
    // Only a service knows which field a hidden alias names.
    const services = layers.filter(({ fields, catalog }) => fields && catalog?.settings.fields);
    const tables = await Promise.allSettled(services.map((service) => Table.open(service)));
    const hiddenNames = tables.flatMap((result) =>
      result.status === 'fulfilled' ? result.value.hiddenNames : [],
    );
    const entries = Object.entries(map.redact(feature).properties ?? {}).filter(
      ([name]) => !isPersonalField({ name }) && !hiddenNames.includes(name),
    );
    return entries.length ? truncateValue(Object.fromEntries(entries), 300) : '';
  }
  const others = table.fields.filter((field) => !isPersonalField(field));
  const fields = new Set([table.displayField ?? [], findKeyField(table) ?? [], others].flat());
  const values = formatProperties(feature.properties, [...fields]).join(', ');
  return `a feature of ${truncateValue(getLayerName(table.layer, layers))} (${truncateValue(values, 300)})`;
}

async function describeSelection(map: ConfiguredMap, layers: ConfiguredLayer[]): Promise<string> {
  const { highlight } = getMapState(map).changes;
  const selected = [
    ...(map.selection?.() ?? []),
    ...(highlight?.selected ? highlight.features : []),
  ];
  const rows = await Promise.all(
    selected.slice(0, maxSelected).map((feature) => describeSelected(map, layers, feature)),
  );
  const text = rows.filter(Boolean).join('; ');
  const more = selected.length > maxSelected ? ` and ${selected.length - maxSelected} more` : '';
  return text && `Selected: ${text}${more}`;
}

/** It has no time of day, so that the request prefix stays cacheable. */
function describeDate(): string {
  const timeZone = getUserTimeZone();
  const weekday = new Date().toLocaleDateString('en', { weekday: 'long', timeZone });
  const date = formatTimestamp(toWallClock(Date.now(), timeZone)).slice(0, 10);
  return `Today is ${weekday} ${date}. The user's time zone is ${timeZone}.`;
}

/** Describes the map's layers, view and selection. Stable lines come first, for prompt caching. */
export async function mapContext(options: MapContextOptions): Promise<string> {
  const map = await getConfiguredMap(options.config);
  const { center, zoom } = map.view();
  const bookmarks = map.bookmarks?.().map(({ name }) => name) ?? [];
  const layers = await map.layers();
  const unlayeredCount = map.countUnlayeredShapes?.();
  const { lines, hints } = await describeLayers(layers, options);
  return [
    describeDate(),
    ...lines,
    unlayeredCount &&
      `Markers or shapes in no layer: ${unlayeredCount}. No tool can read or count them; say so if asked.`,
    bookmarks.length && `Bookmarks: ${formatList(bookmarks, 10)}`,
    `The map is at zoom ${formatNumber(zoom)}, on longitude ${center[0].toFixed(4)}, latitude ${center[1].toFixed(4)}.`,
    await describeSelection(map, layers),
    ...listSpatialResources(options.config)
      .slice(-5)
      .map(({ id, description }) => `Resource ${id}: ${truncateValue(description, 80)}`),
    ...hints,
  ]
    .filter(Boolean)
    .join('\n');
}

/** The help agent also serves pages that have no map. */
export async function helpContext({ config }: MapContextOptions): Promise<string> {
  const { agents = [], referenceElement } = getRunLink(config)?.environment ?? {};
  const others = agents.filter(({ id }) => id !== config?.configurable?.agentId);
  return [
    ...others
      .slice(0, 30)
      .map(({ name, description }) => `Agent ${name}: ${truncateValue(description, 200)}`),
    referenceElement ? await mapContext({ config, withoutFields: true }) : 'There is no map.',
  ].join('\n');
}
