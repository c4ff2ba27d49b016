import { dateFunctions } from './dates.js';
import type { FunctionDefinition } from './definition.js';
import { numberFunctions } from './numbers.js';
import { spatialAccessors } from './spatial-accessors.js';
import { createSpatialConstructors } from './spatial-constructors.js';
import { spatialTests } from './spatial-tests.js';
import { createTextFunctions } from './text.js';

/** The functions of one query. Some of them cache results. */
export const createFunctions = (): FunctionDefinition[] => [
  ...spatialAccessors,
  ...spatialTests,
  ...createSpatialConstructors(),
  ...dateFunctions,
  ...numberFunctions,
  ...createTextFunctions(),
];
