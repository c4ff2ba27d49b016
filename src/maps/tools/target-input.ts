import { stringArraySchema, stringSchema } from './schemas.js';

/** Esri's form of `within` and `meters`. */
export interface GeometryFilter {
  layerId?: string;
  where?: string;
  point?: Record<string, unknown>;
  resourceId?: string;
  distance?: number;
  units?: string;
}

/** The arguments with which a tool selects features. */
export interface TargetInput {
  layerId?: string;
  where?: string;
  within?: string;
  meters?: number;
  geometryFilter?: GeometryFilter | string;
  useCurrentExtent?: boolean;
}

const distanceSchema = { type: 'number', minimum: 0 };

/** List these last: a small model writes arguments in order, and invents optional ones that precede those it needs. */
export const filterProperties = {
  where: { ...stringSchema, description: 'SQL' },
  within: {
    ...stringSchema,
    description: 'Only if the user names an area: its name or resource id',
  },
  meters: { ...distanceSchema, description: 'Only if the user gives a distance' },
};

export const targetProperties = { layerId: stringSchema, ...filterProperties };

export const unlistedTargetProperties = {
  geometryFilter: {
    type: ['object', 'string'],
    properties: {
      layerId: stringSchema,
      where: stringSchema,
      resourceId: stringSchema,
      point: { type: 'object' },
      distance: distanceSchema,
      units: stringSchema,
    },
  },
  useCurrentExtent: { type: 'boolean' },
  outFields: stringArraySchema,
  orderByFields: stringArraySchema,
};
