import { alg, Graph } from '@dagrejs/graphlib';
import { getParts } from './tiles.js';

/**
 * The Río de la Plata is a relation, which the tiles leave out, but its member ways are there. Most
 * carry a note that says so and the rest have no tags: the shore is the cheapest path along them.
 */
export function traceWater(features, [west, south, east]) {
  const graph = new Graph({ directed: false });
  const coastlinePositions = [];
  for (const feature of features) {
    const { type, tags } = feature;
    if (type.endsWith('Point') || tags.highway || tags.building || tags.route) continue;
    const isShore = tags.note?.includes('coastline');
    const isUntagged = Object.keys(tags).every((key) => /^(@|source)/.test(key));
    const costFactor = isShore ? 0.01 : isUntagged ? 1 : 5;
    for (const line of getParts(feature).flat(type.endsWith('Polygon') ? 1 : 0)) {
      if (isShore) coastlinePositions.push(...line);
      for (const [index, to] of line.slice(1).entries()) {
        const from = line[index];
        const cost = costFactor * Math.hypot(to[0] - from[0], to[1] - from[1]);
        graph.setEdge(`${from}`, `${to}`, Math.min(cost, graph.edge(`${from}`, `${to}`) ?? cost));
      }
    }
  }

  const start = coastlinePositions.reduce((a, b) => (b[0] < a[0] ? b : a));
  const end = coastlinePositions.reduce((a, b) => (b[0] > a[0] ? b : a));
  const tree = alg.dijkstra(
    graph,
    `${start}`,
    (edge) => graph.edge(edge),
    (node) => graph.nodeEdges(node),
  );
  if (tree[`${end}`].distance === Infinity) throw new Error('The shore has a gap.');
  const shore = [];
  for (let node = `${end}`; node; node = tree[node].predecessor)
    shore.push(node.split(',').map(Number));

  const ring = [...shore, [west, start[1]], [west, south], [east, south], [east, end[1]], end];
  return { type: 'Polygon', coordinates: [ring] };
}
