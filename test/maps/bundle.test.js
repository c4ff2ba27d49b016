import { build } from 'esbuild';
import { expect, it } from 'vitest';

it('the map code imports no map library at run time', async () => {
  const { metafile } = await build({
    entryPoints: [
      'src/maps/index.ts',
      'src/maps/tools/provided-tools.ts',
      'components/map-pick/map-pick.ts',
    ],
    outdir: 'unused',
    bundle: true,
    packages: 'external',
    format: 'esm',
    write: false,
    metafile: true,
  });
  const imported = Object.values(metafile.inputs).flatMap(({ imports }) =>
    imports.map(({ path }) => path),
  );
  expect(imported).toContain('src/maps/adapters/arcgis/adapter.ts');
  expect(imported.filter((path) => /^(@arcgis|maplibre-gl|leaflet|ol)\b/.test(path))).toEqual([]);
});
