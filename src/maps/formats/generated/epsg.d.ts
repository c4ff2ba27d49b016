// scripts/build-epsg-table.js writes `epsg.js`.

/** By EPSG code: a PROJ string with no datum shift, and the code of its geographic CRS. */
export const definitions: Record<string, [string, number]>;
/** The code of a geographic CRS, by the name of its datum. */
export const datums: Record<string, number>;
