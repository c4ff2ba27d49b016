import type { ToolWarning } from '../../conversation/types.js';
import { toText } from '../../utils/json.js';
import type { ConfiguredLayer } from '../catalog/configure-map.js';
import { FieldProfile } from '../catalog/infer.js';
import { formatList, requireField, truncateValue } from '../catalog/names.js';
import { getDeclaredSchema, getInferredSchema, type LayerSchema } from '../catalog/schema.js';
import { getFieldSettings } from '../catalog/settings.js';
import { getTextKey, indexSpellings } from '../catalog/text.js';
import {
  createReader,
  getConverter,
  getStoredValue,
  isBlank,
  listCodes,
} from '../catalog/values.js';
import {
  createAmbiguityError,
  createUnconvertedWarning,
  getTypeNoun,
  isAmbiguous,
  listAssumptions,
} from '../catalog/warnings.js';
import { createArgumentError } from '../errors.js';
import type { Area } from '../geometry/area.js';
import { BoundsBuilder } from '../geometry/shapes.js';
import { filterItems, listDistinctTexts, mapItems, scanItems, yieldIfLarge } from '../scan.js';
import type {
  Bounds,
  FieldType,
  GroupStatistic,
  LayerFeatures,
  LayerField,
  LayerQuery,
  MapFeature,
  StatisticQuery,
} from '../types.js';
import { Binder } from '../where/bind.js';
import { toPredicate } from '../where/evaluate.js';
import { parseWhere } from '../where/parse.js';
import {
  canPushDown,
  filterConjuncts,
  listFieldNames,
  listOperands,
  type Condition,
} from '../where/syntax.js';
import { sortFeatures } from './sort.js';

export interface FindOptions extends Pick<LayerQuery, 'where' | 'fields' | 'limit' | 'order'> {
  area?: Area;
}

export type FindResult = LayerFeatures & { total: number };

const sampleSize = 200;

/**
 * A layer and its schema, for the duration of one tool call. It runs queries in the same way for
 * every map library, pushing them down to the layer where the result is the same. Features keep
 * their stored properties: read them with `createReader`, and `redact` them before they leave a tool.
 */
export class Table {
  /** The warnings of all queries so far. `defineMapTool` reports them automatically. */
  readonly warnings: ToolWarning[] = [];
  #lastAreaQuery?: { area: Area; where?: Condition; ids: LayerQuery['ids'] };

  private constructor(
    readonly layer: ConfiguredLayer,
    private readonly schema: LayerSchema,
    readonly signal?: AbortSignal,
    /** All features of a layer that declares no fields. Undefined for a service. */
    readonly inMemory?: LayerFeatures,
  ) {}

  static async open(layer: ConfiguredLayer, signal?: AbortSignal): Promise<Table> {
    if (layer.fields)
      return new Table(layer, getDeclaredSchema(layer, await layer.fields()), signal);
    const result = await layer.features({ signal });
    await yieldIfLarge(result.features.length);
    // The app may add or remove features between two slices of a scan.
    const features = result.features.slice();
    const schema = await getInferredSchema(layer, features, signal);
    return new Table(layer, schema, signal, { ...result, features });
  }

  /** The fields that the model may see. */
  get fields(): readonly LayerField[] {
    return this.schema.fields;
  }

  /** The field that labels a feature. */
  get displayField(): LayerField | undefined {
    return this.schema.displayField;
  }

  get searchFields(): readonly LayerField[] {
    return this.schema.searchFields;
  }

  get hiddenNames(): readonly string[] {
    return this.schema.hiddenNames;
  }

  /** Throws `bad-arguments` for an unknown `name`. An empty layer has no schema, so it accepts any name. */
  getField(name: string): LayerField {
    return this.inMemory?.features.length === 0
      ? { name, type: 'string' }
      : requireField(this.fields, name);
  }

  /** A copy of `feature` without its hidden fields. */
  redact({ id, geometry, properties }: MapFeature): MapFeature {
    return { type: 'Feature', id, properties: this.redactProperties(properties), geometry };
  }

  redactProperties(properties: MapFeature['properties']): MapFeature['properties'] {
    if (!properties || !this.hiddenNames.length) return properties;
    const visible = this.fields.filter(({ name }) => Object.hasOwn(properties, name));
    return Object.fromEntries(visible.map(({ name }) => [name, properties[name]]));
  }

  warn(warning: ToolWarning): void {
    if (this.warnings.some(({ message }) => message === warning.message)) return;
    this.warnings.push(warning);
    this.layer.catalog?.onWarning?.(warning);
  }

  /** Warns of the values of `field` that are not of its type, in the features that pass `isRelevant`. */
  async warnUnconverted(
    field: LayerField,
    features: readonly MapFeature[],
    isRelevant = (_feature: MapFeature) => true,
  ): Promise<void> {
    if (!field.format) return;
    const read = createReader(field);
    const values: unknown[] = [];
    await scanItems(
      features,
      (feature) => {
        if (read(feature.properties) === undefined && isRelevant(feature))
          values.push(getStoredValue(feature.properties, field.name));
      },
      this.signal,
    );
    if (values.length) this.warn(createUnconvertedWarning(field, values));
  }

  /**
   * Caches `compute` with the schema: until an in-memory layer changes, and per call for a service.
   * Other calls may share the result, so `compute` must not pass this call's signal to a scan.
   */
  #derive<T>(key: string, compute: () => Promise<T>): Promise<T> {
    const { derived } = this.schema;
    if (!derived.has(key)) derived.set(key, compute());
    return derived.get(key) as Promise<T>;
  }

  async #readColumn(name: string, limit?: number): Promise<unknown[]> {
    const { features } = this.inMemory ?? (await this.find({ fields: [name], limit }));
    return mapItems(features, ({ properties }) => getStoredValue(properties, name));
  }

  /** A field's stored values, possibly repeated, or undefined when a service has too many. */
  async #listValues(name: string): Promise<unknown[] | undefined> {
    if (this.inMemory && !this.layer.values) return this.#readColumn(name);
    return this.#derive(`values ${name}`, () =>
      this.layer.values ? this.layer.values(name, this.signal) : this.#readColumn(name),
    );
  }

  /** A field's distinct stored values as text, or undefined when a service has too many. */
  listTexts({ name }: LayerField): Promise<string[] | undefined> {
    return this.#derive(`texts ${name}`, async () => {
      const values = await this.#listValues(name);
      if (!values) return undefined;
      const present = await filterItems(values, (value) => value !== null);
      return listDistinctTexts(await mapItems(present, toText));
    });
  }

  async getSpellings(
    field: LayerField,
    isNeeded: (key: string) => boolean,
  ): Promise<Map<string, string[]> | undefined> {
    const texts = await this.listTexts(field);
    if (!texts) return undefined;
    const keys = await this.#derive(`keys ${field.name}`, () => mapItems(texts, getTextKey));
    const spellings: string[] = [];
    await scanItems(
      keys,
      (key, index) => isNeeded(key) && spellings.push(texts[index]!),
      this.signal,
    );
    return indexSpellings(spellings);
  }

  /** A sample of a field's values among the matches of `where`, for when `listTexts` has too many. */
  async listMatchingTexts({ name }: LayerField, where: Condition): Promise<string[]> {
    const { features } = await this.find({ where, fields: [name], limit: sampleSize });
    return [...new Set(features.map(({ properties }) => String(getStoredValue(properties, name))))];
  }

  async #inferField(field: LayerField, type?: FieldType): Promise<LayerField> {
    const appSettings = getFieldSettings(
      this.layer.catalog?.settings ?? {},
      field.name,
      field.alias,
    );
    const settings = { ...appSettings, type: type ?? appSettings.type };
    async function inferFromValues(values: unknown[]): Promise<LayerField> {
      const profile = new FieldProfile(field, settings, values.length);
      await scanItems(values, (value) => profile.add(value));
      return profile.inferField();
    }
    let values = await this.#listValues(field.name);
    if (!values) {
      const sample = await this.#readColumn(field.name, sampleSize);
      if ((await inferFromValues(sample)).type === 'string') return field;
      values = await this.#readColumn(field.name);
    }
    const inferred = await inferFromValues(values);
    const present = await filterItems(values, (value) => !isBlank(value));
    const convert = getConverter(inferred);
    let isConvertible = isAmbiguous(inferred);
    await scanItems(present, (value) => (isConvertible ||= convert(value) != null));
    if (!type || type === 'string' || isConvertible || !present.length) return inferred;
    const alternatives = this.fields.filter((other) => other.type === type).map(({ name }) => name);
    throw createArgumentError(
      `${truncateValue(field.name)} contains no ${getTypeNoun(type)}. ${type[0]!.toUpperCase()}${type.slice(1)} fields: ${formatList(alternatives)}.`,
    );
  }

  /**
   * `field` with the type and format of its values, or converted to `type`. A service's text field
   * is inferred here, on first need. Throws when the values are ambiguous or none has that type.
   */
  async resolveField(field: LayerField, type?: FieldType): Promise<LayerField> {
    const isUnchecked =
      !this.inMemory && (field.type === 'string' || field.format) && !listCodes(field).length;
    const resolved =
      isUnchecked || (type && type !== field.type)
        ? await this.#derive(`field ${type} ${field.name}`, () => this.#inferField(field, type))
        : field;
    if (isAmbiguous(resolved)) throw createAmbiguityError(resolved);
    for (const warning of listAssumptions(resolved)) this.warn(warning);
    return resolved;
  }

  /** Parses the SQL `text` and binds it to the schema. `hints` describe literals that match no value. */
  async bindWhere(text: string | undefined): Promise<{ where?: Condition; hints: string[] }> {
    const parsed = parseWhere(text);
    if (!parsed || this.inMemory?.features.length === 0) return { where: parsed, hints: [] };
    const binder = new Binder(this);
    return { where: await binder.bind(parsed), hints: binder.hints };
  }

  /** `names`, and the subtype fields that their labels depend on. */
  #addSubtypeFields(names: string[]): string[] {
    const requested = this.fields.filter(({ name }) => names.includes(name));
    return [...names, ...requested.flatMap(({ subtypes }) => subtypes?.field ?? [])];
  }

  /**
   * The ids of the matches in `area`, or `undefined` if the layer cannot list them. The last result is
   * cached, because `find` repeats the query when a layer cannot compute a statistic.
   */
  async #queryAreaIds(area: Area, where?: Condition): Promise<LayerQuery['ids']> {
    const last = this.#lastAreaQuery;
    if (last?.area === area && last.where === where) return last.ids;
    const ids = await this.layer.idsIn?.({ area, where, signal: this.signal });
    this.#lastAreaQuery = { area, where, ids };
    return ids;
  }

  /** Reports the values that a condition or sort could not convert, among the otherwise matching `features`. */
  async #warnAboutOperands(
    features: readonly MapFeature[],
    { where, area }: FindOptions,
    sortFields: LayerField[],
  ): Promise<void> {
    const convertedFields = listOperands(where).flatMap(
      (operand) => (operand.type === 'field' && operand.conversion) || [],
    );
    for (const field of new Set([...convertedFields, ...sortFields])) {
      const matchesOtherTerms = toPredicate(
        filterConjuncts(where, (term) => !listFieldNames(term).includes(field.name)),
      );
      await this.warnUnconverted(
        field,
        features,
        (feature) =>
          matchesOtherTerms(feature.properties) && (!area || area.intersects(feature.geometry)),
      );
    }
  }

  /** Finds the first `limit` matches in `order`, and counts all of them. */
  async find({ area, where, fields, limit, order = [] }: FindOptions): Promise<FindResult> {
    const sortKeys = await Promise.all(
      order.map(async (key) => ({
        ...key,
        field: await this.resolveField(this.getField(key.field)),
      })),
    );
    const sortFields = sortKeys.map(({ field }) => field);
    const pushedWhere = filterConjuncts(where, canPushDown);
    const needsConversion = pushedWhere !== where || sortFields.some(({ format }) => format);
    const ids = area && (await this.#queryAreaIds(area, pushedWhere));
    if (ids?.length === 0) return { features: [], total: 0 };
    const localArea = ids ? undefined : area;

    const query: LayerQuery = { where: pushedWhere, ids, signal: this.signal };
    if (fields) {
      const sortNames = order.map(({ field }) => field);
      query.fields = this.#addSubtypeFields([...fields, ...listFieldNames(where), ...sortNames]);
    }
    // The layer can apply `limit` only if no feature is filtered or sorted afterwards.
    if (localArea) query.bounds = localArea.bounds;
    else if (!needsConversion) Object.assign(query, { limit, order });
    const result = this.inMemory ?? (await this.layer.features(query));
    const layerTotal = this.inMemory || needsConversion ? undefined : result.total;
    const isFilteredByLayer = layerTotal !== undefined;

    const matchesWhere = toPredicate(isFilteredByLayer ? undefined : where);
    const matches = await filterItems(
      result.features,
      (feature) =>
        matchesWhere(feature.properties) && (!localArea || localArea.intersects(feature.geometry)),
      this.signal,
    );
    await this.#warnAboutOperands(result.features, { where, area: localArea }, sortFields);

    const needsSort = order.length > 0 && (localArea || !isFilteredByLayer);
    return {
      features: (needsSort
        ? await sortFeatures(matches, sortKeys, limit, this.signal)
        : matches
      ).slice(0, limit),
      total: localArea ? matches.length : (layerTotal ?? matches.length),
      note: result.note,
    };
  }

  /** Has the layer compute a statistic. `undefined` if it cannot, or if its stored values need conversion. */
  async pushDownStatistic(
    query: StatisticQuery,
    area?: Area,
  ): Promise<GroupStatistic[] | undefined> {
    const { where, field, groupBy } = query;
    if (!canPushDown(where) || field?.format || groupBy?.format || groupBy?.subtypes)
      return undefined;
    const ids = area && (await this.#queryAreaIds(area, where));
    if (area && !ids?.length) return undefined;
    return this.layer.statistic?.({ ...query, ids });
  }

  /** The bounds of the matches, or `undefined` if none has a valid geometry. */
  async getBounds({ where, area }: FindOptions): Promise<Bounds | undefined> {
    if (this.layer.bounds && !area && canPushDown(where))
      return this.layer.bounds(where, this.signal);
    const { features } = await this.find({ where, area });
    const builder = new BoundsBuilder();
    await scanItems(features, ({ geometry }) => builder.add(geometry), this.signal);
    return builder.bounds;
  }
}
