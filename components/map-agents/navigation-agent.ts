import { SkillAgent } from '../../src/composition/skill-agent.js';
import { mapAgentOptions } from '../../src/maps/agents/definitions.js';
import { defineElement } from '../internal/define-element.js';
import { MapAgentElement } from './map-agent.js';

/**
 * Moves the map: goes to a place, address, layer or bookmark, and zooms. It renders nothing.
 *
 * @tagname arcgis-assistant-navigation-agent
 */
export class ArcgisAssistantNavigationAgent extends MapAgentElement {
  readonly agent = new SkillAgent(mapAgentOptions.navigation);
}

defineElement('arcgis-assistant-navigation-agent', ArcgisAssistantNavigationAgent);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-navigation-agent': ArcgisAssistantNavigationAgent;
  }
}
