import { property } from 'lit/decorators.js';
import type { SkillAgent } from '../../src/composition/skill-agent.js';
import type { MemberOptions } from '../../src/assistant/agent-registry.js';
import { AgentElement } from '../agent/agent-element.js';
import { resolveReference } from '../internal/attributes.js';

/** The base class of the provided map agents' elements. */
export abstract class MapAgentElement extends AgentElement {
  /** A map, or its element's id, that this agent uses instead of the assistant's. */
  @property({ attribute: 'reference-element' }) referenceElement?: unknown;

  abstract readonly agent: SkillAgent;

  override connectedCallback(): void {
    super.connectedCallback();
    // The agent depends on no property, so it is registered before the first update.
    this.updateRegistration();
  }

  protected getAgent(): SkillAgent {
    return this.agent;
  }

  protected getRegistrationOptions(): MemberOptions {
    // A getter, so that an id is resolved for each run.
    return Object.defineProperty({}, 'referenceElement', {
      enumerable: true,
      get: () => resolveReference(this, this.referenceElement),
    });
  }
}
