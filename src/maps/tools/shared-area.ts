// Resolves a small model's references to shared areas. Each substitution is reported as a warning,
// and no argument is ever dropped. This file loads only with `smallModel`.
import type { SharedResource } from '../../conversation/types.js';
import type { RunConfig } from '../../tools/run-config.js';
import { truncateValue } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import { addWarning } from '../warnings.js';
import { listSpatialResources } from './spatial-resources.js';
import type { TargetInput } from './target-input.js';

/** The words that follow each occurrence of `amount` in `text`. */
const findUnitsAfter = (amount: number, text: string) =>
  [...text.matchAll(/(\d+)[\s-]*(\p{L}*)/gu)]
    .filter(([, digits]) => Number(digits) === amount)
    .map(([, , unit = '']) => unit);

const isMinutes = (unit: string) => /^min(s|ut.*)?$/i.test(unit);

/** For "a 6-minute walk", a small model passes `meters: 6`. Finds the shared area with that time and place. */
function findTravelTimeArea(minutes: number, within: string, areas: SharedResource[]) {
  const [area, second] = areas.filter(
    ({ id, description }) =>
      findUnitsAfter(minutes, description).some(isMinutes) &&
      (id === within || description.includes(within)),
  );
  if (area && !second) return area;
  const choices = areas.map(
    ({ id, description }) => ` ${id} is ${truncateValue(description, 80)}.`,
  );
  throw createArgumentError(
    `${minutes} is in minutes, and meters is a distance. Set within to a shared area and omit meters.${choices.slice(-5).join('')}`,
  );
}

export function resolveSharedArea(input: TargetInput, config?: RunConfig): TargetInput {
  const { meters, within = '' } = input;
  const request = config?.configurable?.agentExecutionContext?.userRequest ?? '';
  const areas = listSpatialResources(config).filter(({ kind }) => kind === 'polygon');
  const isReference = /^th(at|is|e) area$/i.test(within);
  const units = meters && within ? findUnitsAfter(meters, request) : [];
  const isTravelTime = units.length > 0 && units.every(isMinutes);
  const area = isTravelTime
    ? findTravelTimeArea(meters!, isReference ? '' : within, areas)
    : isReference && areas.at(-1);
  if (!area) return input;
  const name = truncateValue(area.description, 100);
  addWarning(config, {
    code: 'area-substituted',
    message: `The shared area "${name}" was used.`,
    values: { name },
  });
  return { ...input, within: area.id, meters: isTravelTime ? undefined : meters };
}
