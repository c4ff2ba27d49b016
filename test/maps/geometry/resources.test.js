import { geoJsonToResource, resourceToGeoJson } from 'assistant-shell';
import { expect, it } from 'vitest';
import { town } from '../../helpers/town.js';

const createPoint = (...coordinates) => ({ type: 'Point', coordinates });

it('a multipolygon with a hole survives a round trip through a shared resource', async () => {
  const { geometry } = town.zones.features[0];
  const resource = await geoJsonToResource(geometry, 'Ring');
  expect(resource).toMatchObject({
    kind: 'polygon',
    payload: { spatialReference: { wkid: 4326 } },
  });
  expect(await resourceToGeoJson(resource)).toEqual(geometry);
});

it('a point in Web Mercator is converted to degrees, and another projection is rejected', async () => {
  const convertPoint = (spatialReference) =>
    resourceToGeoJson({
      kind: 'point',
      payload: { x: 1113194.9079, y: 6446275.841, spatialReference },
    });
  const expected = createPoint(expect.closeTo(10, 7), expect.closeTo(50, 7));
  expect(await convertPoint({ wkid: 102100 })).toEqual(expected);
  expect(await convertPoint()).toEqual(expected);
  await expect(convertPoint({ wkid: 2154 })).rejects.toMatchObject({
    code: 'bad-arguments',
    message: expect.stringContaining('2154'),
  });
});
