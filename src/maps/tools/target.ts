import type { RunConfig } from '../../tools/run-config.js';
import { getErrorMessage } from '../../utils/errors.js';
import { requireLayer, truncateValue } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import type { Area } from '../geometry/area.js';
import { getValidShapes } from '../geometry/shapes.js';
import { formatCondition, formatCount } from '../query/format.js';
import { Table, type FindOptions, type FindResult } from '../query/table.js';
import type {
  AppFilter,
  GroupStatistic,
  MapAdapter,
  MapFeature,
  StatisticQuery,
} from '../types.js';
import { parseWhere } from '../where/parse.js';
import { joinConditions, listFieldNames, type Condition, type Literal } from '../where/syntax.js';
import { findLayerWithFields } from './other-layer.js';
import type { NamedGeometries, TargetArea } from './target-area.js';
import type { TargetInput } from './target-input.js';
import {
  assertValidGeometry,
  warnAboutBoundary,
  warnAboutHiddenFeatures,
  warnAboutIncompleteLayer,
  warnAboutInvalidGeometry,
} from './target-warnings.js';

interface TargetOptions {
  table: Table;
  where?: Condition;
  /** Notes for the model about literals of `where` that match no stored value. */
  hints: string[];
  targetArea?: TargetArea;
  appFilter?: AppFilter;
  config?: RunConfig;
}

/** The `field = value` terms that every match of `where` satisfies. */
function listEqualities(where?: Condition): [field: string, value: Literal][] {
  if (where?.type === 'and') return where.parts.flatMap(listEqualities);
  if (where?.type !== 'compare' || where.operator !== '=') return [];
  const { left, right } = where;
  return left.type === 'field' && right.type === 'value' ? [[left.name, right.value]] : [];
}

/** The features that a tool call operates on: a layer, filtered by a condition and an area. */
export class Target {
  readonly table: Table;
  readonly where?: Condition;
  readonly area?: Area;
  /** Describes the features to the model, such as "Parks where size > 5 in Old Town". */
  readonly subject: string;
  readonly #targetArea?: TargetArea;
  readonly #appFilter?: AppFilter;
  readonly #config?: RunConfig;
  readonly #layerTitle: string;
  readonly #notes: Set<string | undefined>;

  constructor({ table, where, hints, targetArea, appFilter, config }: TargetOptions) {
    this.table = table;
    this.where = where;
    this.area = targetArea?.area;
    this.#targetArea = targetArea;
    this.#appFilter = appFilter;
    this.#config = config;
    this.#layerTitle = truncateValue(table.layer.title);
    this.#notes = new Set([...hints, targetArea?.note]);
    const condition = where && `where ${truncateValue(formatCondition(table, where), 200)}`;
    this.subject = [this.#layerTitle, condition, targetArea?.phrase].filter(Boolean).join(' ');
  }

  /** Describes the features to the user, such as "Parks: garden in Old Town". */
  get title(): string {
    const category = this.where?.type === 'compare' && listEqualities(this.where)[0]?.[1];
    // A short value such as "yes" is meaningless without its field name.
    if (typeof category !== 'string' || !/\p{L}{4}/u.test(category)) return this.subject;
    const phrase = this.#targetArea?.phrase ?? '';
    return `${this.#layerTitle}: ${truncateValue(category)} ${phrase}`.trim();
  }

  /** The names of the fields that have the same value in every match. */
  get constantFields(): string[] {
    return listEqualities(this.where).map(([field]) => field);
  }

  /** Some warnings count over all matches, so the layer cannot apply a limit or compute a statistic. */
  get #needsAllMatches(): boolean {
    const { area, table } = this;
    if (this.#appFilter) return true;
    return area !== undefined && (table.layer.geometryType !== 'point' || !area.hasSurface);
  }

  /** Finds the matches that also satisfy `extraCondition`, and adds the warnings that apply to them. */
  async find(
    options: Omit<FindOptions, 'where' | 'area'> = {},
    extraCondition?: Condition,
  ): Promise<FindResult> {
    const { table, area } = this;
    const conditions = [this.where, extraCondition].flatMap((condition) => condition ?? []);
    let invalidCount = 0;
    if (area) area.onInvalidGeometry = () => invalidCount++;
    const result = await table.find({
      ...(this.#needsAllMatches ? { order: options.order } : options),
      where: conditions.length ? joinConditions('and', conditions) : undefined,
      area,
    });
    this.#notes.add(result.note);
    if (result.note) warnAboutIncompleteLayer(this.#layerTitle, this.#config);
    if (invalidCount && !result.total) await assertValidGeometry(table);
    warnAboutInvalidGeometry(invalidCount, this.#layerTitle, this.#config);

    const { features, total } = await this.#applyAppFilter(result);
    await this.#checkAreaMatches(features);
    return { ...result, features: features.slice(0, options.limit), total };
  }

  /** The layer's own result, or `undefined` if the caller must compute it from `find`. */
  async pushDownStatistic(query: StatisticQuery): Promise<GroupStatistic[] | undefined> {
    if (this.#needsAllMatches) return undefined;
    const groups = await this.table.pushDownStatistic(query, this.area);
    if (groups && this.table.layer.visible === false) {
      const total = groups.reduce((sum, { features }) => sum + features, 0);
      warnAboutHiddenFeatures(total, this.#config);
    }
    return groups;
  }

  formatTotal(total: number): string {
    return `Found ${formatCount(total, 'feature')}: ${this.subject}.`;
  }

  /** Joins `sentences` into a tool result, followed by the notes that qualify it. */
  formatResult(...sentences: string[]): string {
    return [...sentences, ...this.#notes].filter(Boolean).join('\n');
  }

  /** A query of the view excludes the features that the app hides. Any other includes them and warns. */
  async #applyAppFilter(result: FindResult): Promise<FindResult> {
    const visible = (await this.#appFilter?.(result.features)) ?? result.features;
    const hiddenCount = result.features.length - visible.length;
    const isView = this.#targetArea?.isView;
    const filtered = isView ? { features: visible, total: result.total - hiddenCount } : result;
    if (this.table.layer.visible === false) warnAboutHiddenFeatures(filtered.total, this.#config);
    else if (!isView) warnAboutHiddenFeatures(hiddenCount, this.#config);
    return filtered;
  }

  async #checkAreaMatches(features: readonly MapFeature[]): Promise<void> {
    if (!this.#targetArea) return;
    const { area, phrase } = this.#targetArea;
    if (area.hasSurface) await warnAboutBoundary(area, features, this.#config);
    else if (features.every(({ geometry }) => geometry?.type === 'Point'))
      throw createArgumentError(
        `No line or polygon is ${phrase}, which is not an area. Set meters to search around it.`,
      );
  }
}

/** Opens the layer and binds `where`. If its fields belong to another layer, the error names that layer. */
async function openTable(map: MapAdapter, { layerId, where }: TargetInput, signal?: AbortSignal) {
  const table = await Table.open(await requireLayer(map, layerId), signal);
  try {
    return { table, ...(await table.bindWhere(where)) };
  } catch (error) {
    const fieldNames = listFieldNames(parseWhere(where));
    const otherTable = await findLayerWithFields(map, table, fieldNames, signal);
    if (!otherTable) throw error;
    throw createArgumentError(
      `${getErrorMessage(error)} The layer ${truncateValue(otherTable.layer.title)} has that field.`,
    );
  }
}

async function readLayerGeometries(
  map: MapAdapter,
  input: TargetInput,
  config?: RunConfig,
): Promise<NamedGeometries> {
  const target = await openTarget(map, input, config);
  const { features, note } = await target.find();
  if (!features.length)
    throw createArgumentError(target.formatResult(`There are no ${target.subject}.`));
  const geometries = features.map(({ geometry }) => geometry);
  if (!geometries.some((geometry) => getValidShapes(geometry).length))
    await assertValidGeometry(target.table);
  return { name: target.subject, geometries, note };
}

async function openArea(map: MapAdapter, input: TargetInput, config?: RunConfig) {
  const hasArea = input.within || input.meters || input.geometryFilter || input.useCurrentExtent;
  if (!hasArea) return undefined;
  const { resolveArea } = await import('./target-area.js');
  const readLayer = (layerInput: TargetInput) => readLayerGeometries(map, layerInput, config);
  return resolveArea(input, { map, config, readLayer });
}

/** Resolves the layer, condition and area that `input` names. Rejects with `bad-arguments` if one is invalid. */
export async function openTarget(
  map: MapAdapter,
  input: TargetInput,
  config?: RunConfig,
): Promise<Target> {
  const { table, where, hints } = await openTable(map, input, config?.signal);
  const targetArea = await openArea(map, input, config);
  const appFilter = await table.layer.getAppFilter?.();
  return new Target({ table, where, hints, targetArea, appFilter, config });
}
