import { expect, it } from 'vitest';
import { wellPositions } from './vector-tile.js';

/** `addWells` runs in the page, and adds the wells' tiles of zoom 12 as blue dots. */
export function defineVectorTileTest({ app, call, runInPage }, addWells) {
  it('counts a feature of many tiles once, filters it, and warns that the layer is incomplete', async () => {
    const expectBlueWells = () =>
      expect.poll(async () =>
        (await app('getColors', wellPositions)).map((color) => color === '#0000ff'),
      );
    await runInPage(addWells);
    await expectBlueWells().toEqual([true, true]);
    expect(await call('queryFeatures', { layerId: 'wells', within: 'Ring', meters: 9000 })).toMatch(
      /Found 2 features.*Old Well.*not the whole layer/s,
    );
    expect(await call('setFeatureFilter', { layerId: 'wells', where: "name LIKE 'New%'" })).toMatch(
      /Found 1 feature.*not the whole layer/s,
    );
    expect(await app('getWarnings')).toMatchObject([{ code: 'layer-incomplete' }]);
    await expectBlueWells().toEqual([false, true]);
    await app('undo');
    await expectBlueWells().toEqual([true, true]);
  });
}

export function defineRasterTileTest({ app, runInPage }, addTiles) {
  it('waits for raster tiles before taking a screenshot', async () => {
    await runInPage(addTiles);
    expect(
      await app('getColors', [
        [9.975, 50.012],
        [10, 50.006],
      ]),
    ).toEqual(['#00ff00', '#ff0000']);
  });
}

/** Expects that an excluded layer, with a selected feature named Secret, does not reach the model. */
export async function expectNoSecret({ app, call }) {
  expect(await call('listLayers')).toBe('Layers: Zones, Places.');
  await call('goToHomeExtent', {}, 'Go home');
  expect(await app('getLastUserMessage')).not.toContain('Secret');
}
