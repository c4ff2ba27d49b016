export const getDataUrl = (name: string) =>
  new URL(`../data/${name}.geojson`, import.meta.url).href;
