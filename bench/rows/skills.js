import { createScalingRow, measureMs, times } from '../scaled.js';
import { createSkillText } from '../texts.js';

const measureParsing = (count) => async (bench) => {
  const { parseSkill } = await bench.import();
  const files = times(count, createSkillText);
  return measureMs(() => Promise.all(files.map((text) => parseSkill(text))));
};

/** Includes building the index. */
const measureTriggerSearch = (count) => async (bench) => {
  const { parseSkill, SkillRegistry } = await bench.import();
  const registry = new SkillRegistry(
    await Promise.all(times(count, (i) => parseSkill(createSkillText(i)))),
  );
  const messages = times(100, (i) => `Please show me what is new in district ${i} since May`);
  return measureMs(() => messages.every((text) => registry.findByTrigger(text).length));
};

/** Runs of ten calls, in which one sequence of four recurs among 20 other tools. */
const measureSkillify = (calls) => async (bench) => {
  const { generateSkillFromPattern } = await bench.import();
  const runs = times(calls / 10, (run) =>
    times(10, (callIndex) => ({
      name:
        callIndex > 2 && callIndex < 7
          ? `step_${callIndex}`
          : `tool_${(run * 7 + callIndex * callIndex + (run >> 3)) % 20}`,
      args: { place: `Pier ${run}`, limit: callIndex },
      result: JSON.stringify({ id: `r${run}-${callIndex}`, count: run }),
    })),
  );
  return measureMs(() => generateSkillFromPattern(runs).length);
};

export default [
  createScalingRow('skills: parse # files', 5000, measureParsing),
  createScalingRow('skills: triggers in 100 messages, # skills', 5000, measureTriggerSearch),
  createScalingRow('skills: skillify # calls', 100_000, measureSkillify),
];
