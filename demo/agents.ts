// All of the demo's agents for a headless Assistant in Node, with the data read from disk.
import {
  createMemoryMap,
  mapAgentOptions,
  SkillAgent,
  SkillRegistry,
  type AssistantOptions,
} from 'assistant-shell';
import { findSkills } from 'assistant-shell/node';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { loadCity, type City } from './city/city.js';
import { createAgents, agentDirectories, type Skills } from './agents/create-agents.js';
import type { SaveMap } from './agents/map-export/agent.js';

const resolvePath = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

let cityPromise: Promise<City> | undefined;
export const readCity = () =>
  (cityPromise ??= loadCity(async (name) =>
    JSON.parse(await readFile(resolvePath(`data/${name}.geojson`), 'utf8')),
  ));

function readSkills(directory: string): SkillRegistry {
  const { skills, problems } = findSkills(resolvePath(`agents/${directory}/skills`));
  if (problems.length)
    throw new Error(`Invalid skills in ${directory}: ${JSON.stringify(problems)}`);
  return new SkillRegistry(skills);
}

const rejectExport: SaveMap = () =>
  Promise.reject(new Error('The map can only be exported from the page.'));

/** Fresh agents and a fresh map: `new Assistant({ ...(await demoOptions()), baseUrl, model })`. */
export default async function demoOptions({
  saveMap = rejectExport,
} = {}): Promise<AssistantOptions> {
  const city = await readCity();
  const skills = Object.fromEntries(
    agentDirectories.map((directory) => [directory, readSkills(directory)]),
  );
  const map = await createMemoryMap({ Streets: city.streets, Amenities: city.amenities });
  return {
    referenceElement: map,
    agents: [
      ...createAgents(city, skills as Skills, saveMap),
      new SkillAgent(mapAgentOptions.dataExploration),
      new SkillAgent(mapAgentOptions.help),
    ],
  };
}
