import { createNumber, getArguments, type SqlNode } from './nodes.js';

const intersectingPattern =
  /^st_(intersects|contains|within|covers|coveredby|touches|crosses|overlaps|equals)$/;

/**
 * If `node` is a predicate that is true only for two geometries within some distance of each
 * other, that distance in meters. The geometries are its first two arguments.
 */
export function getSearchDistance(node: SqlNode): SqlNode | undefined {
  if (node.type !== 'call') return undefined;
  const args = getArguments(node);
  if (node.text === 'st_dwithin') return args[2];
  return intersectingPattern.test(node.text) && args.length === 2 ? createNumber(0) : undefined;
}
