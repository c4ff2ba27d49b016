// Names that only a rewritten statement uses.

/** Compares text by `getTextKey`, as `where` does. */
export const textCollation = 'text_key';

export const internalFunctionNames = {
  /** `(geom, target)`: always true. A table takes it as a search of its spatial index. */
  near: '_near',
  /** `(geometry, meters)`: the bounding box that contains all within that distance. */
  searchBox: '_search_box',
  boxesOverlap: '_boxes_overlap',
  toNumber: '_to_number',
  toBoolean: '_to_boolean',
  toTimestamp: '_to_timestamp',
  addInterval: '_add_interval',
  /** An aggregate that keeps its rows for a LATERAL join. */
  collectRows: '_collect_rows',
} as const;
