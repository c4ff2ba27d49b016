import { VectorTile } from '@mapbox/vector-tile';
import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PbfReader } from 'pbf';

const tileDirectory = 'package/real-world/osm-qa-montevideo';

/** Five decimals are about a metre, which also joins lines that a tile's edge has cut. */
export const roundCoordinates = (value) =>
  Array.isArray(value) ? value.map(roundCoordinates) : +value.toFixed(5);

export function getParts({ type, coordinates }) {
  return type.startsWith('Multi') ? coordinates : [coordinates];
}

export function getPositions({ coordinates }) {
  const flatten = (value) => (Array.isArray(value[0]) ? value.flatMap(flatten) : [value]);
  return flatten(coordinates);
}

/** Every feature of the four tiles. The package is big, so it is fetched for this run alone. */
export function fetchFeatures() {
  const cwd = mkdtempSync(join(tmpdir(), 'montevideo-'));
  try {
    execSync('npm pack --silent @mapbox/mvt-fixtures@4.0.0', { cwd });
    execSync(`tar xzf mapbox-mvt-fixtures-4.0.0.tgz ${tileDirectory}`, { cwd });
    return [1408, 1409].flatMap((x) =>
      [2471, 2472].flatMap((y) => {
        const bytes = readFileSync(join(cwd, tileDirectory, `12-${x}-${y}.mvt`));
        const layer = new VectorTile(new PbfReader(bytes)).layers.osm;
        return Array.from({ length: layer.length }, (_, index) => {
          const { geometry, properties } = layer.feature(index).toGeoJSON(x, y, 12);
          return {
            ...geometry,
            coordinates: roundCoordinates(geometry.coordinates),
            tags: properties,
          };
        });
      }),
    );
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
