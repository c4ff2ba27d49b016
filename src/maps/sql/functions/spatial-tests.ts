import { expandBox } from '../../geometry/area.js';
import type { Relation } from '../geometry/jsts.js';
import { isWithinDistance } from '../geometry/min-distance.js';
import { boxesOverlap, testRelation } from '../geometry/predicates.js';
import { internalFunctionNames } from '../internal-names.js';
import { defineScalar, type FunctionDefinition } from './definition.js';

const relations: Record<string, Relation> = {
  ST_Intersects: 'intersects',
  ST_Contains: 'contains',
  ST_Covers: 'covers',
  ST_Touches: 'touches',
  ST_Crosses: 'crosses',
  ST_Overlaps: 'overlaps',
  ST_Equals: 'equalsTopo',
};
const pair = ['geometry', 'geometry'] as ['geometry', 'geometry'];

export const spatialTests: FunctionDefinition[] = [
  ...Object.entries(relations).map(([name, relation]) =>
    defineScalar(name, pair, (a, b) => testRelation(relation, a, b)),
  ),
  defineScalar('ST_Within', pair, (a, b) => testRelation('contains', b, a)),
  defineScalar('ST_CoveredBy', pair, (a, b) => testRelation('covers', b, a)),
  defineScalar('ST_Disjoint', pair, (a, b) => !testRelation('intersects', a, b)),
  // The last argument is PostGIS's `use_spheroid`.
  defineScalar('ST_DWithin', [...pair, 'number', 'number?'], (a, b, meters) =>
    isWithinDistance(a, b, meters),
  ),
  defineScalar('ST_IsEmpty', ['geometry'], (geometry) => geometry.isEmpty),
  defineScalar('ST_IsValid', ['geometry'], (geometry) => !geometry.isRepaired),
  defineScalar(internalFunctionNames.boxesOverlap, pair, (a, b) =>
    boxesOverlap(a.bounds, b.bounds),
  ),
  defineScalar(internalFunctionNames.searchBox, ['geometry', 'number'], (geometry, meters) =>
    geometry.isEmpty ? null : expandBox(geometry.bounds, Math.max(meters, 0)),
  ),
  { name: internalFunctionNames.near, arities: [2], call: () => true },
];
