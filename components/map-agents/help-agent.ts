import { SkillAgent } from '../../src/composition/skill-agent.js';
import { mapAgentOptions } from '../../src/maps/agents/definitions.js';
import { defineElement } from '../internal/define-element.js';
import { MapAgentElement } from './map-agent.js';

/**
 * Describes what the assistant can do, and which layers and fields the map has. It renders nothing.
 *
 * @tagname arcgis-assistant-help-agent
 */
export class ArcgisAssistantHelpAgent extends MapAgentElement {
  readonly agent = new SkillAgent(mapAgentOptions.help);
}

defineElement('arcgis-assistant-help-agent', ArcgisAssistantHelpAgent);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-help-agent': ArcgisAssistantHelpAgent;
  }
}
