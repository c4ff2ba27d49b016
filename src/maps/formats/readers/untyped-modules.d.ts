declare module 'shpjs' {
  export function parseShp(shp: Uint8Array): (import('geojson').Geometry | null)[];
}

declare module 'hyparquet-compressors/src/*.js' {
  export * from 'hyparquet-compressors';
}
