import type { Feature, GeoJSON, Geometry } from 'geojson';
import type { ToolWarning } from '../conversation/types.js';
import type { MaybePromise } from '../utils/async.js';
import type { LayerField } from './catalog/types.js';
import type { Condition } from './where/syntax.js';

export type * from './catalog/types.js';

// Adapters accept and return WGS 84 coordinates, whatever the map's projection.

export type LonLat = [longitude: number, latitude: number];
/** Bounds that cross the antimeridian have a longitude beyond ±180. */
export type Bounds = [west: number, south: number, east: number, north: number];
export type MapFeature = Feature<Geometry | null>;

export interface MapViewpoint {
  center: LonLat;
  /** The map library's zoom level. Each level doubles the resolution. */
  zoom: number;
}

export interface MapView extends MapViewpoint {
  bounds: Bounds;
  /** The ground distance of one CSS pixel at the center. */
  metersPerPixel: number;
  /** The scale denominator, if the library provides one. */
  scale?: number;
}

export type MapTarget = Partial<MapViewpoint> | { bounds: Bounds };

export type GeometryType = 'point' | 'line' | 'polygon';

/** The features that a tool needs. A layer may ignore the options, because the tools also filter in memory. */
export interface LayerQuery {
  where?: Condition;
  /** Only features that intersect these bounds are needed. */
  bounds?: Bounds;
  /** Restricts the result to these ids. Passed only to a layer that has `idsIn`, which must apply it. */
  ids?: (string | number)[];
  /** Only these fields are needed, and no geometry unless `bounds` is set. */
  fields?: string[];
  /** Only these fields and the geometry are needed. It is never passed with `fields`. */
  fieldsWithGeometry?: string[];
  /** The maximum number of features, in `order`. A layer that applies it must return `total`. */
  limit?: number;
  order?: { field: string; descending: boolean }[];
  signal?: AbortSignal;
  /** For a layer that reads in pages, to call after each one. */
  onProgress?(readCount: number, totalCount: number): void;
}

export interface AreaQuery extends Pick<LayerQuery, 'where' | 'signal'> {
  area: NonNullable<LayerFilter['area']>;
}

export interface LayerFeatures {
  features: readonly MapFeature[];
  /** The number of matches of `where`. A layer that returns it must have applied `where` and `order`. */
  total?: number;
  /** Explains to the model why `features` is incomplete. It also causes a `layer-incomplete` warning. */
  note?: string;
}

export interface StatisticQuery extends Pick<LayerQuery, 'where' | 'ids' | 'signal'> {
  type: 'count' | 'nullcount' | 'sum' | 'avg' | 'min' | 'max' | 'median' | 'stddev' | 'variance';
  field?: LayerField;
  groupBy?: LayerField;
}

/** A statistic of one group, or of all matches when there are no groups. */
export interface GroupStatistic {
  key?: unknown;
  /** NaN if the group has too few values. */
  value: number;
  /** The number of features in the group. */
  features: number;
  /** The number of those features that contributed a value. */
  used: number;
}

export interface LayerFilter {
  /** Unless `canPushDown(where)`, it cannot be written as SQL, and only `matches` evaluates it. */
  where?: Condition;
  /** Features must also lie within `meters` of one of these. */
  area?: { geometries: Geometry[]; meters: number };
  /** Whether `feature` satisfies both `where` and `area`. */
  matches(feature: MapFeature): boolean;
}

/** Returns those of `features` that the app shows. */
export type AppFilter = (features: readonly MapFeature[]) => MaybePromise<readonly MapFeature[]>;

export interface MapLayer {
  id: string;
  title: string;
  /** Other names that find this layer. */
  aliases?: string[];
  visible?: boolean;
  description?: string;
  /** Part of the basemap. The app's own layers are described to the model first. */
  isBasemap?: boolean;
  /** Read after `fields()` resolves, so it may be a getter. Without it, one is inferred. */
  readonly displayField?: string;
  /** Read after `fields()` resolves; `none` for a table. Without it, it is read from the features. */
  readonly geometryType?: GeometryType | 'none';
  /** The app's own active filter, as SQL or a style expression, for the runtime context. */
  readonly appFilter?: string;
  /** Changes whenever a feature or value does. Without it, values are compared on each use. */
  readonly revision?: unknown;
  /** The number of features, for a layer that has `fields`. Called once per run. */
  count?(signal?: AbortSignal): MaybePromise<number | undefined>;
  features(query: LayerQuery): MaybePromise<LayerFeatures>;
  /** The layer's declared fields. If omitted, they are inferred from the features. */
  fields?(): MaybePromise<LayerField[]>;
  /** A field's distinct values, or `undefined` if there are too many. If omitted, they are read from the features. */
  values?(field: string, signal?: AbortSignal): Promise<unknown[] | undefined>;
  /** Computes a statistic. If omitted, or if it resolves to `undefined`, the features are aggregated in memory. */
  statistic?(query: StatisticQuery): Promise<GroupStatistic[] | undefined>;
  /** The ids of the matches in an area. If omitted, or if it resolves to `undefined`, each feature is tested. */
  idsIn?(query: AreaQuery): Promise<LayerQuery['ids']>;
  /** The bounds of the matches. If omitted, they are computed from the features. */
  bounds?(where?: Condition, signal?: AbortSignal): Promise<Bounds | undefined>;
  /** Returns the `features` that neither the app's nor the assistant's filter hides. Only those can be picked. */
  shown?(features: readonly MapFeature[]): MaybePromise<readonly MapFeature[]>;
  /** The app's own filter, without the assistant's. `undefined` if the app hides nothing. */
  getAppFilter?(): MaybePromise<AppFilter | undefined>;
  /** Hides non-matching features, in addition to the app's filters. Returns a function that removes the filter. */
  filter?(filter: LayerFilter): MaybePromise<() => void>;
  /** Highlights the matches, and returns a function that removes the effect. If omitted, `draw` highlights them. */
  emphasize?(
    filter: LayerFilter,
    effects: { includedEffect?: string; excludedEffect?: string },
  ): MaybePromise<() => void>;
}

/** A feature's own `color` property overrides `color`. */
export interface DrawStyle {
  color?: string;
  fillOpacity?: number;
  /** The line width in pixels. */
  width?: number;
}

export interface DrawOptions extends DrawStyle {
  /** Replaces the earlier drawing with this id. */
  id?: string;
  /** Keeps the current view instead of moving to the drawing. */
  stay?: boolean;
}

export interface HighlightOptions {
  /** Also moves the map to the features. */
  reveal?: boolean;
  /** Tells the model of the features, as the user's selection. */
  selected?: boolean;
  /** Called when Undo, a filter, a replaced drawing or the end of the session removes the highlight. */
  onClear?(): void;
}

export interface Bookmark {
  name: string;
  target: MapTarget;
}

/** The interface between the assistant and a map library. An app may pass its own as `referenceElement`. */
export interface MapAdapter {
  /**
   * Set by the catalog on its view of an adapter. Per-map state is keyed by the adapter itself.
   *
   * @internal
   */
  readonly baseMap?: MapAdapter;
  view(): MapView;
  /** Moves the view, and resolves when the movement has ended. */
  goTo(target: MapTarget): Promise<void>;
  /** The feature layers, from bottom to top. Drawings are excluded. */
  layers(): MaybePromise<MapLayer[]>;
  /** Counts the shapes that the map shows outside any layer. The model is told that it cannot query them. */
  countUnlayeredShapes?(): number;
  /** Draws `data` above all layers, and returns a function that removes the drawing. */
  draw(data: GeoJSON<Geometry | null>, style?: DrawStyle): () => void;
  /** Captures the current view, with drawings and without controls. */
  screenshot(): Promise<HTMLCanvasElement>;
  /** Adds a click listener, and returns a function that removes it. */
  onClick(listener: (point: LonLat) => void): () => void;
  /** The element that shows the map. */
  readonly container?: HTMLElement;
  /** The attribution of the map's data, as plain text. */
  credit?(): string;
  bookmarks?(): Bookmark[];
  /** The features that the user has selected with the map's own controls. */
  selection?(): (MapFeature & { layerId?: string })[];
  /** Clears a selection that the adapter itself tracks, such as the last clicked feature. */
  clearSelection?(): void;
}

export interface Place {
  name: string;
  longitude: number;
  latitude: number;
  bounds?: Bounds;
}

/** The app's geocoder. The best match comes first. */
export type Geocode = (
  text: string,
  options: { signal?: AbortSignal; view: MapView },
) => MaybePromise<Place | Place[] | null | undefined>;

/** The user's answer to a `mapPick` interrupt. */
export interface MapPick {
  longitude: number;
  latitude: number;
  /** Set, like `feature`, if the request had `pick: 'feature'`. */
  layerId?: string;
  feature?: MapFeature;
}

/** The arguments of `selectFeatures`, which mean the same as those of the provided tools. */
export interface FeatureQuery {
  /** The layer's id or title. */
  layerId: string;
  /** A SQL condition on the layer's fields. */
  where?: string;
  /** A place name, a resource id, `view`, or `<layer> where <condition>`. */
  within?: string;
  /** Extends `within` by this geodesic distance. */
  meters?: number;
}

/** A GeoJSON FeatureCollection of the matches, without their hidden fields. */
export interface FeatureSelection {
  type: 'FeatureCollection';
  features: MapFeature[];
  /** Greater than `features.length` if the layer returned only some of its matches. */
  total: number;
  /** Return these in the tool's artifact, so that the model and the user see them. */
  warnings: ToolWarning[];
}

/** The data of a `feature-list` block. */
export type FeatureListData = {
  /** The agent whose map the features are on. Defaults to the reply's last agent. */
  agentId?: string;
  title: string;
  /** The number of matches, which may exceed the length of `features`. */
  total: number;
  features: { label: string; detail?: string; geometry: Geometry | null }[];
};
