import 'assistant-shell/components';
import { loadCity } from './city/city.js';
import { createAgents, type Skills } from './agents/create-agents.js';
import './agents/directions/directions-list.js';
import directions from './agents/directions/skills?skills';
import { useReportForm } from './agents/maintenance-report/report-form.js';
import maintenance from './agents/maintenance-report/skills?skills';
import { saveMap } from './agents/map-export/save-map.js';
import mapExport from './agents/map-export/skills?skills';
import otherTopics from './agents/other-topics/skills?skills';
import { getDataUrl } from './page/data-url.js';
import { showExamples } from './page/examples-menu.js';
import { createMap } from './page/map.js';
import './page/model-status.js';
import { useThemeToggle } from './page/theme.js';
import { useWorkbench } from './page/workbench.js';
// With `&arc`, skills loaded by the `arc` command join this agent while the page is open.
import places from './agents/places/skills?skills&arc';
import { suggestedPrompts } from './page/prompts.js';
import serviceAreas from './agents/service-areas/skills?skills';

const assistant = document.querySelector('arcgis-assistant')!;
assistant.suggestedPrompts = suggestedPrompts;
assistant.blockElements = { directions: 'demo-directions-list' };
useThemeToggle(document.getElementById('theme-toggle')!);

const container = document.getElementById('map')!;
const [map, city] = await Promise.all([
  createMap(container),
  loadCity(async (name) => (await fetch(getDataUrl(name))).json()),
]).catch((error: Error) => {
  container.dataset.error = `The map could not start. ${error.message}`;
  throw error;
});
assistant.referenceElement = map;

const skills: Skills = {
  places,
  'service-areas': serviceAreas,
  directions,
  'map-export': mapExport,
  'maintenance-report': maintenance,
  'other-topics': otherTopics,
};
const agents = createAgents(city, skills, (request) => saveMap(map, request));
for (const agent of agents)
  assistant.append(Object.assign(document.createElement('arcgis-assistant-agent'), { agent }));

useReportForm(assistant, city);
showExamples(document.getElementById('examples')!, assistant);
useWorkbench(assistant, agents);
assistant.inert = false;
