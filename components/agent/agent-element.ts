import { ContextConsumer } from '@lit/context';
import type { AgentLike } from '../../src/agents/agent.js';
import type { Assistant } from '../../src/composition/assistant.js';
import type { MemberOptions } from '../../src/assistant/agent-registry.js';
import { toError } from '../../src/utils/errors.js';
import '../assistant/assistant.js';
import { assistantContext } from '../internal/context.js';
import { emitEvent } from '../internal/emit-event.js';
import { ReadyElement } from '../internal/ready-element.js';

/** Registers an agent with the enclosing assistant while the element is connected. */
export abstract class AgentElement extends ReadyElement {
  #assistant?: Assistant;
  #registration?: { agent: AgentLike; remove: () => void };

  constructor() {
    super();
    const callback = (assistant: Assistant) => {
      this.#assistant = assistant;
    };
    new ContextConsumer(this, { context: assistantContext, subscribe: true, callback });
  }

  protected abstract getAgent(): AgentLike | undefined;
  protected abstract getRegistrationOptions(): MemberOptions;

  override connectedCallback(): void {
    super.connectedCallback();
    // Synchronous, so that a running turn keeps its agent when the element is moved.
    if (this.hasUpdated) this.updateRegistration();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#assistant = undefined;
    this.#replaceAgent(undefined);
  }

  protected override firstUpdated() {
    // Inside another library's <arcgis-assistant>, `defineElement` has already warned.
    if (this.isConnected && !this.#assistant && !this.closest('arcgis-assistant'))
      console.warn(`<${this.localName}> does nothing here. Put it inside <arcgis-assistant>.`);
  }

  protected override updated() {
    this.updateRegistration();
  }

  protected updateRegistration(): void {
    try {
      this.#replaceAgent(this.#assistant && this.getAgent());
    } catch (error) {
      this.#replaceAgent(undefined);
      console.error(error);
      emitEvent(this, 'arcgisError', toError(error));
    }
  }

  #replaceAgent(agent: AgentLike | undefined) {
    const previous = this.#registration;
    if (agent === previous?.agent) return;
    const remove = agent && this.#assistant?.register(agent, this.getRegistrationOptions());
    this.#registration = agent && remove && { agent, remove };
    previous?.remove();
  }
}
