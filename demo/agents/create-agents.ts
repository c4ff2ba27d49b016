import type { SkillAgent, SkillRegistry } from 'assistant-shell';
import type { City } from '../city/city.js';
import { createDirectionsAgent } from './directions/agent.js';
import { createMaintenanceAgent } from './maintenance-report/agent.js';
import { createExportAgent, type SaveMap } from './map-export/agent.js';
import { createOtherTopicsAgent } from './other-topics/agent.js';
import { createPlacesAgent } from './places/agent.js';
import { createNetworkAgent } from './service-areas/agent.js';

/** Each of these directories contains one agent, with its skills under `skills/`. */
export const agentDirectories = [
  'places',
  'service-areas',
  'directions',
  'map-export',
  'maintenance-report',
  'other-topics',
] as const;

export type Skills = Record<(typeof agentDirectories)[number], SkillRegistry>;

/** The demo's own agents. They use no DOM, so the page and Node run the same ones. */
export const createAgents = (city: City, skills: Skills, saveMap: SaveMap): SkillAgent[] => [
  createPlacesAgent(city, skills.places),
  createNetworkAgent(city, skills['service-areas']),
  createDirectionsAgent(city, skills.directions),
  createExportAgent(saveMap, skills['map-export']),
  createMaintenanceAgent(city, skills['maintenance-report']),
  createOtherTopicsAgent(skills['other-topics']),
];
