import { timeFirstAnswers, measureFirstAnswerSize } from '../first-answer.js';
import { kilobytes } from '../site.js';

let sizePromise;
const ours = (stage) => async (bench) => {
  const testing = await bench.import('src/testing/node.js');
  sizePromise ??= measureFirstAnswerSize(await bench.browser(), bench.dist, testing);
  return (await sizePromise)[stage].kilobytes;
};
const peer = (side) => ({
  [side]: async (bench) => kilobytes((await bench.bundle(side))['/side.js']),
});
const shared = { unit: 'kB gzipped', exact: true };

const measureAnswerTime = (inputMethod, index) => async (bench) => {
  const testing = await bench.import('src/testing/node.js');
  return (await timeFirstAnswers(await bench.browser(), bench.dist, testing, inputMethod))[index];
};

export default [
  {
    ...shared,
    name: 'size of the first load',
    ours: ours('firstLoad'),
    peers: peer('deep-chat'),
    target: 'at most 50',
  },
  {
    ...shared,
    name: 'size up to a first tool-calling answer',
    ours: ours('firstAnswer'),
    peers: peer('assistant-ui'),
    target: 'at most 140',
  },
  ...['typed', 'suggested'].map((inputMethod) => ({
    name: `wait for a first answer, ${inputMethod}`,
    unit: 'ms',
    ours: measureAnswerTime(inputMethod, 0),
    baseline: { 'the second answer': measureAnswerTime(inputMethod, 1) },
    target: 'about 1x',
  })),
];
