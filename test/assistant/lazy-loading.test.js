import { Assistant } from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { expect, it, vi } from 'vitest';
import { createMapAgent, createSkillLoader } from '../helpers/map-app.js';

const { loadedFeatures, recordLoad } = vi.hoisted(() => {
  const loadedFeatures = [];
  const recordLoad = (feature) => (importOriginal) => {
    loadedFeatures.push(feature);
    return importOriginal();
  };
  return { loadedFeatures, recordLoad };
});

vi.mock('../../src/agents/history-recovery.js', recordLoad('recovery'));
vi.mock('../../src/agents/run-standalone.js', recordLoad('standalone'));
vi.mock('../../src/agents/skill-errors.js', recordLoad('skill errors'));
vi.mock('../../src/agents/skill-switching.js', recordLoad('skill switching'));
vi.mock('../../src/agents/truncate-messages.js', recordLoad('truncation'));
vi.mock('../../src/assistant/routing/route-command.js', recordLoad('commands'));
vi.mock('../../src/assistant/routing/select-agents.js', recordLoad('routing'));

it('loads no optional feature for one agent with one skill, and preloads those that others need', async () => {
  const model = scriptedModel([callsTool('list_layers'), says('Two.')]);
  const assistant = new Assistant({ model, agents: [createMapAgent().agent] });
  await assistant.preload();
  expect((await assistant.send('Layers?')).content).toBe('Two.');
  expect(loadedFeatures).toEqual([]);

  const skillLoaders = [createSkillLoader('first'), createSkillLoader('second')];
  assistant.register(createMapAgent({ id: 'other', skillLoaders }).agent);
  await assistant.preload();
  expect(loadedFeatures.toSorted()).toEqual(['routing', 'skill switching']);
});
