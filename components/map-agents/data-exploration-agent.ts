import { SkillAgent } from '../../src/composition/skill-agent.js';
import { mapAgentOptions } from '../../src/maps/agents/definitions.js';
import { defineElement } from '../internal/define-element.js';
import { MapAgentElement } from './map-agent.js';

/**
 * Counts, lists, ranks, filters and highlights the features of map layers, with statistics. It renders nothing.
 *
 * @tagname arcgis-assistant-data-exploration-agent
 */
export class ArcgisAssistantDataExplorationAgent extends MapAgentElement {
  readonly agent = new SkillAgent(mapAgentOptions.dataExploration);
}

defineElement('arcgis-assistant-data-exploration-agent', ArcgisAssistantDataExplorationAgent);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-data-exploration-agent': ArcgisAssistantDataExplorationAgent;
  }
}
