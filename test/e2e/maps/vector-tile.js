import { PbfWriter } from 'pbf';

const wells = [
  { id: 7, name: 'Old Well', offset: 2048 },
  { id: 8, name: 'New Well', offset: 1024 },
];

/** A vector tile whose layer `wells` contains the same two points, with ids, at every tile coordinate. */
export function createWellTile() {
  const tile = new PbfWriter();
  tile.writeMessage(3, () => {
    tile.writeVarintField(15, 2);
    tile.writeStringField(1, 'wells');
    wells.forEach(({ id, offset }, index) =>
      tile.writeMessage(2, () => {
        tile.writeVarintField(1, id);
        tile.writePackedVarint(2, [0, index]);
        tile.writeVarintField(3, 1);
        tile.writePackedVarint(4, [9, 2 * offset, 2 * offset]);
      }),
    );
    tile.writeStringField(3, 'name');
    for (const { name } of wells) tile.writeMessage(4, () => tile.writeStringField(1, name));
    tile.writeVarintField(5, 4096);
  });
  return tile.finish();
}

/** The positions of the wells in the zoom 12 tile that contains the town's center. */
export const wellPositions = wells.map(({ offset }) => {
  const [x, y] = [2161, 1389].map((index) => (index + offset / 4096) / 2 ** 12);
  return [360 * x - 180, (Math.atan(Math.sinh(Math.PI * (1 - 2 * y))) * 180) / Math.PI];
});
