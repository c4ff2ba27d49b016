import { convertBoolean, convertNumber, isBlank } from '../../catalog/values.js';
import { truncateValue } from '../../catalog/names.js';
import { createSqlError } from '../errors.js';
import { internalFunctionNames } from '../internal-names.js';
import {
  defineAggregate,
  defineScalar,
  toNumber,
  type Accumulator,
  type FunctionDefinition,
} from './definition.js';

const getMean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** `correction` is 1 for a sample and 0 for a population. */
function getCovariance(xs: number[], ys: number[], correction = 0): number {
  const [meanX, meanY] = [getMean(xs), getMean(ys)];
  const total = xs.reduce((sum, x, index) => sum + (x - meanX) * (ys[index]! - meanY), 0);
  return total / (xs.length - correction);
}

const defineVariance = (name: string) =>
  defineAggregate(name, toNumber, (values) => {
    const variance = getCovariance(values, values, name.endsWith('_pop') ? 0 : 1);
    return name.startsWith('std') ? Math.sqrt(variance) : variance;
  });

/** Pearson's coefficient of the rows that have both values. */
function createCorrelation(): Accumulator {
  const [xs, ys]: [number[], number[]] = [[], []];
  return {
    add([x = null, y = null]) {
      if (x === null || y === null) return;
      xs.push(toNumber(x, 'corr'));
      ys.push(toNumber(y, 'corr'));
    },
    finish: () => getCovariance(xs, ys) / Math.sqrt(getCovariance(xs, xs) * getCovariance(ys, ys)),
  };
}

/** Unlike SQLite's `min` and `max`, it ignores NULLs. */
const defineExtreme = (name: string, sign: number): FunctionDefinition => ({
  name,
  arities: [-1],
  call: (args) =>
    args.reduce((best, value) => {
      if (best === null || value === null) return best ?? value;
      return (sign > 0 ? value > best : value < best) ? value : best;
    }, null),
});

/** SQLite would read such text as 0. */
function parseNumber(text: string): number | null {
  const number = convertNumber(text, { decimalSeparator: '.' });
  if (!Number.isNaN(number)) return number;
  if (isBlank(text)) return null;
  throw createSqlError(`"${truncateValue(text, 40)}" is text, and cannot be used as a number.`);
}

export const numberFunctions: FunctionDefinition[] = [
  ...['stddev', 'stddev_samp', 'stddev_pop', 'variance', 'var_samp', 'var_pop'].map(defineVariance),
  defineAggregate('bool_and', toNumber, (values) => values.every(Boolean)),
  defineAggregate('bool_or', toNumber, (values) => values.some(Boolean)),
  { name: 'corr', arities: [2], createAccumulator: createCorrelation },
  defineExtreme('greatest', 1),
  defineExtreme('least', -1),
  {
    name: internalFunctionNames.toNumber,
    arities: [1],
    call([value = null]) {
      if (typeof value === 'string') return parseNumber(value);
      return value === null ? null : toNumber(value, 'Arithmetic');
    },
  },
  defineScalar(internalFunctionNames.toBoolean, ['text'], convertBoolean),
];
