import { createScalingRow } from '../scaled.js';
import { conversation } from '../texts.js';

const measureStorage = (stage) => (count) => (bench) =>
  bench.runInPage('ours-storage', (page) =>
    page.evaluate(
      ([json, stage]) => window.chat.measureStage(stage, JSON.parse(json)),
      [JSON.stringify(conversation(count)), stage],
    ),
  );

export default ['save', 'add one to', 'reopen', 'search'].map((stage) =>
  createScalingRow(`storage: ${stage} # messages`, 10_000, measureStorage(stage)),
);
