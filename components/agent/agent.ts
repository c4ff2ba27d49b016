import { property } from 'lit/decorators.js';
import type { AgentLike } from '../../src/agents/agent.js';
import { SkillAgent, type SkillAgentOptions } from '../../src/composition/skill-agent.js';
import type { MemberOptions } from '../../src/assistant/agent-registry.js';
import { fetchSkill } from '../../src/skills/fetch-skill.js';
import { parseListAttribute } from '../internal/attributes.js';
import { defineElement } from '../internal/define-element.js';
import { AgentElement } from './agent-element.js';

/**
 * Registers an agent with the enclosing `<arcgis-assistant>` while it is connected.
 * Set `agent`, or declare a skill agent with attributes. It renders nothing.
 *
 * @tagname arcgis-assistant-agent
 * @fires {CustomEvent<Error>} arcgisError - `agent` or the attributes do not define a valid agent.
 */
export class ArcgisAssistantAgent extends AgentElement {
  /** An agent, or its registration. */
  @property({ attribute: false }) agent?: AgentLike | null;
  /** A value or a function, resolved for each run. Tools find it in `configurable.context`. */
  @property({ attribute: false }) context?: unknown;
  /** The id for routing and `@` commands. Defaults to the name in lower case. */
  @property({ attribute: 'agent-id' }) agentId?: string;
  /** The name shown to the user. */
  @property() name?: string;
  /** What the agent does and when to use it. Routing uses this text. */
  @property() description?: string;
  /** The URLs of its skill files, separated by spaces. */
  @property() skills?: string | string[];
  /** Instructions that apply whichever skill is active. */
  @property({ attribute: 'system-prompt' }) systemPrompt?: string;
  /** The tools that the skills in `skills` can reference. */
  @property({ attribute: false }) tools?: SkillAgentOptions['tools'];

  #declared?: {
    cacheKey: string;
    tools: NonNullable<SkillAgentOptions['tools']>;
    agent: SkillAgent;
  };

  protected getAgent(): AgentLike | undefined {
    return this.agent ?? this.#getDeclaredAgent();
  }

  protected getRegistrationOptions(): MemberOptions {
    return { context: () => (typeof this.context === 'function' ? this.context() : this.context) };
  }

  /** Builds an agent from the attributes. It is reused until one of them changes. */
  #getDeclaredAgent(): SkillAgent | undefined {
    const { agentId, description, systemPrompt, skills, tools = [] } = this;
    const name = this.name || agentId;
    if (!name && !skills) return undefined;
    const skillUrls = (typeof skills === 'string' ? parseListAttribute(skills) : skills) ?? [];
    const cacheKey = JSON.stringify([agentId, name, description, systemPrompt, skillUrls]);
    const previous = this.#declared;
    const hasSameTools =
      previous?.tools.length === tools.length &&
      tools.every((tool, index) => tool === previous.tools[index]);
    if (previous?.cacheKey === cacheKey && hasSameTools) return previous.agent;

    const agent = new SkillAgent({
      id: agentId || undefined,
      name: name ?? '',
      description: description ?? '',
      systemPrompt: systemPrompt ?? undefined,
      tools,
      registry: previous?.agent.registry,
      skillLoaders: skillUrls.map((url) => () => fetchSkill(url)),
    });
    this.#declared = { cacheKey, tools, agent };
    return agent;
  }
}

defineElement('arcgis-assistant-agent', ArcgisAssistantAgent);

declare global {
  type HTMLArcgisAssistantAgentElement = ArcgisAssistantAgent;
  interface HTMLElementTagNameMap {
    'arcgis-assistant-agent': ArcgisAssistantAgent;
  }
}
