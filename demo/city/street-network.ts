import { alg, Graph, type Edge } from '@dagrejs/graphlib';
import type { Feature, LineString, Position } from 'geojson';
import { getDistanceMeters, createRuler, type LngLat } from './measure.js';

export type TravelMode = 'walk' | 'drive';

/** OpenStreetMap's tags. */
export interface StreetTags {
  name?: string;
  highway: string;
  oneway?: string;
  junction?: string;
  maxspeed?: string;
  access?: string;
  foot?: string;
}

type Street = Feature<LineString, StreetTags>;

/** A short, straight piece of a street, in the direction of travel. */
export interface Leg {
  from: LngLat;
  to: LngLat;
  meters: number;
  minutes: number;
  street: StreetTags;
}

export interface ReachableNode {
  position: LngLat;
  minutes: number;
}

export const walkMetersPerMinute = 5000 / 60;
/** Junctions and traffic keep a car well under the speed limit. */
const speedLimitFactor = 0.6;
/** Streets are subdivided so that a graph node is close to any start or destination. */
const maxLegMeters = 40;
/** Floating-point tolerance, so that a node exactly at the time limit is included. */
const toleranceMinutes = 1e-9;

function getMetersPerMinute(tags: StreetTags, mode: TravelMode): number | undefined {
  const { highway, access, foot, maxspeed = '' } = tags;
  const isClosed = (value?: string) => value === 'no' || value === 'private';
  if (mode === 'walk') return isClosed(foot ?? access) ? undefined : walkMetersPerMinute;
  if (isClosed(access) || /^(footway|path|steps|pedestrian|cycleway)$/.test(highway)) return;
  const limit = parseFloat(maxspeed) || (highway === 'service' ? 20 : 45);
  return (limit * speedLimitFactor * 1000) / 60;
}

function getAllowedDirections({ oneway, junction }: StreetTags, mode: TravelMode) {
  if (mode === 'walk') return { forward: true, backward: true };
  const isOneWay = oneway ? /^(yes|true|1)$/.test(oneway) : junction === 'roundabout';
  return { forward: oneway !== '-1', backward: !isOneWay };
}

function subdivideLine(line: Position[]): LngLat[] {
  return (line as LngLat[]).flatMap((to, index) => {
    const from = line[index - 1] as LngLat | undefined;
    if (!from) return [to];
    const count = Math.ceil(getDistanceMeters(from, to) / maxLegMeters);
    const intermediatePoints = Array.from({ length: count - 1 }, (_, step): LngLat => {
      const fraction = (step + 1) / count;
      return [from[0] + (to[0] - from[0]) * fraction, from[1] + (to[1] - from[1]) * fraction];
    });
    return [...intermediatePoints, to];
  });
}

function buildGraph(streets: Street[], mode: TravelMode) {
  const graph = new Graph<object, LngLat, Leg>();
  const ids = new Map<string, string>();
  const getOrCreateNode = (position: LngLat) => {
    const key = `${position}`;
    const existingId = ids.get(key);
    if (existingId) return existingId;
    const id = `${ids.size}`;
    ids.set(key, id);
    graph.setNode(id, position);
    return id;
  };
  for (const { geometry, properties: street } of streets) {
    const speed = getMetersPerMinute(street, mode);
    if (!speed) continue;
    const { forward, backward } = getAllowedDirections(street, mode);
    subdivideLine(geometry.coordinates).reduce((from, to) => {
      const [start, end, meters] = [
        getOrCreateNode(from),
        getOrCreateNode(to),
        getDistanceMeters(from, to),
      ];
      const leg = { meters, minutes: meters / speed, street };
      if (forward) graph.setEdge(start, end, { ...leg, from, to });
      if (backward) graph.setEdge(end, start, { ...leg, from: to, to: from });
      return to;
    });
  }
  return { graph, mainNodeIds: findMainComponent(graph) };
}

/** Returns the strongly connected component of the busiest node. Trips start and end in it. */
function findMainComponent(graph: Graph<object, LngLat, Leg>): string[] {
  const getInEdges = (id: string) => graph.inEdges(id) ?? [];
  const hub = graph.nodes().reduce((a, b) => (getInEdges(b).length > getInEdges(a).length ? b : a));
  const traverse = (direction: 'successors' | 'predecessors') => {
    const visited = new Set([hub]);
    for (const id of visited) for (const next of graph[direction](id) ?? []) visited.add(next);
    return visited;
  };
  const [fromHub, toHub] = [traverse('successors'), traverse('predecessors')];
  return graph.nodes().filter((id) => fromHub.has(id) && toHub.has(id));
}

/** Travel along streets, which join wherever they share a vertex. */
export class StreetNetwork {
  readonly #graphs: Partial<Record<TravelMode, ReturnType<typeof buildGraph>>> = {};

  constructor(private readonly streets: Street[]) {}

  /** Returns each node that is reachable within `limitMinutes`, with its travel time. */
  findReachableNodes(start: Position, mode: TravelMode, limitMinutes: number): ReachableNode[] {
    const { graph, tree, accessMinutes } = this.#buildShortestPathTree(start, mode);
    return Object.entries(tree)
      .map(([id, { distance }]) => ({
        position: graph.node(id),
        minutes: distance + accessMinutes,
      }))
      .filter(({ minutes }) => minutes <= limitMinutes + toleranceMinutes);
  }

  /** Returns the fastest route, or `undefined` if the network has none. */
  findRoute(start: Position, end: Position, mode: TravelMode): Leg[] | undefined {
    const { graph, tree } = this.#buildShortestPathTree(start, mode);
    let node = this.#findNearestNode(end, mode);
    if (tree[node]?.distance === Infinity) return undefined;
    const legs: Leg[] = [];
    for (let predecessor; (predecessor = tree[node]?.predecessor); node = predecessor)
      legs.push(graph.edge(predecessor, node));
    return legs.reverse();
  }

  #getGraph(mode: TravelMode) {
    return (this.#graphs[mode] ??= buildGraph(this.streets, mode));
  }

  #findNearestNode(position: Position, mode: TravelMode): string {
    const { graph, mainNodeIds } = this.#getGraph(mode);
    const ruler = createRuler(position);
    const getDistance = (id: string) => ruler.distance(graph.node(id), position as LngLat);
    return mainNodeIds.reduce((best, id) => (getDistance(id) < getDistance(best) ? id : best));
  }

  #buildShortestPathTree(start: Position, mode: TravelMode) {
    const { graph } = this.#getGraph(mode);
    const source = this.#findNearestNode(start, mode);
    return {
      graph,
      tree: alg.dijkstra(graph, source, (edge: Edge) => graph.edge(edge).minutes),
      accessMinutes: getDistanceMeters(start, graph.node(source)) / walkMetersPerMinute,
    };
  }
}
