import type { Position } from 'geojson';
import { createRuler } from '../../city/measure.js';
import type { Leg } from '../../city/street-network.js';

export type Turn = 'start' | 'straight' | 'left' | 'right' | 'back';

export interface Step {
  turn: Turn;
  text: string;
  meters: number;
  path: Position[];
}

const compassPoints = [
  'north',
  'northeast',
  'east',
  'southeast',
  'south',
  'southwest',
  'west',
  'northwest',
];
const verbs = {
  straight: 'Continue',
  left: 'Turn left',
  right: 'Turn right',
  back: 'Turn back',
};

const getBearing = ({ from, to }: Leg) => createRuler(from).bearing(from, to);

function classifyTurn(previousLeg: Leg, nextLeg: Leg): keyof typeof verbs {
  const angle = ((getBearing(nextLeg) - getBearing(previousLeg) + 540) % 360) - 180;
  if (Math.abs(angle) < 35) return 'straight';
  if (Math.abs(angle) > 160) return 'back';
  return angle < 0 ? 'left' : 'right';
}

/** One step for each street, and for each turn that keeps the street's name. */
export function buildSteps(legs: Leg[]): Step[] {
  const steps: Step[] = [];
  for (const [index, leg] of legs.entries()) {
    const previousLeg = legs[index - 1];
    const { name, highway } = leg.street;
    const street =
      name ?? (/^(footway|path|steps|pedestrian)$/.test(highway) ? 'a path' : 'a lane');
    const startStep = (turn: Turn, text: string) =>
      steps.push({ turn, text, meters: 0, path: [leg.from] });

    if (!previousLeg) {
      startStep('start', `Head ${compassPoints.at(Math.round(getBearing(leg) / 45))} on ${street}`);
    } else {
      const turn = classifyTurn(previousLeg, leg);
      if (name !== previousLeg.street.name) startStep(turn, `${verbs[turn]} onto ${street}`);
      else if (turn !== 'straight' && leg.street !== previousLeg.street)
        startStep(turn, `${verbs[turn]} to stay on ${street}`);
    }
    const step = steps.at(-1) as Step;
    step.meters += leg.meters;
    step.path.push(leg.to);
  }
  return steps;
}
