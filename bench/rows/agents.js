import { createSkillText } from '../texts.js';

const measureOurLoop =
  (steps, warmUp = 2000) =>
  (bench) =>
    bench.runInNode('loops/ours.js', steps, warmUp);
const measurePeerLoop = (name, warmUp) => (bench) => {
  bench.installPeers();
  return bench.runInNode(`loops/${name}.js`, 50, warmUp);
};

/** A first answer from an agent with this many skills, none of them read yet. */
const measureFirstAnswer = (count) => async (bench) => {
  const { Assistant, SkillAgent } = await bench.import();
  const { says, scriptedModel } = await bench.import('src/testing/node.js');
  const files = Array.from({ length: count }, (_, index) => createSkillText(index));
  const skillLoaders = files.map((text) => async () => text);
  const before = process.cpuUsage();
  const agent = new SkillAgent({ id: 'city', name: 'City', description: 'Reports.', skillLoaders });
  const assistant = new Assistant({ model: scriptedModel([says('Done.')]), agents: [agent] });
  const reply = await assistant.send('Report on the wells in district 7');
  if (reply.error) throw new Error(reply.error);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
};

export default [
  // After 500 steps the engine is still compiling, on threads whose time counts too.
  ...[500, 2000].map((warmUp) => ({
    name: `loop step, after ${warmUp.toLocaleString('en')} steps`,
    unit: 'ms of CPU',
    ours: measureOurLoop(50, warmUp),
    peers: {
      '@openai/agents': measurePeerLoop('openai-agents', warmUp),
      ai: measurePeerLoop('ai', warmUp),
    },
    target: '3x',
  })),
  {
    name: 'ten times: 500 steps',
    unit: 'ms of CPU a step',
    ours: measureOurLoop(500),
    baseline: { '50 steps': measureOurLoop(50) },
    target: 'near 1x, though each request contains all earlier steps',
  },
  {
    name: 'ten times: 5,000 skills',
    unit: 'ms of CPU',
    ours: measureFirstAnswer(5000),
    baseline: { '500 skills': measureFirstAnswer(500) },
    target: 'about 10x',
  },
];
