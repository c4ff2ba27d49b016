import type { AgentLike } from '../agents/agent.js';
import type { LayersSetting } from '../maps/types.js';
import type { ModelSettings } from '../models/settings.js';
import type { ConversationStorage } from '../storage/types.js';
import { AssistantError } from '../utils/errors.js';
import { normalizeName } from '../utils/words.js';

export interface AssistantSettings extends ModelSettings {
  /** Restricts automatic routing to these agents. A command can still select any agent. */
  allowedAgentIds?: readonly string[] | null;
  /** Sends every message to this agent without routing. A command overrides it. */
  alwaysUseAgentId?: string | null;
  /** The map, or the element that contains it, for the provided map tools. */
  referenceElement?: unknown;
  /** The app's geocoder, for the provided map tools. */
  geocode?: unknown;
  /** Describes the map's layers and hides fields from the model, by layer id or title. */
  layers?: LayersSetting | null;
  /** Stores conversations in IndexedDB under this key. */
  persist?: string | null;
  /** Stores conversations in the app's own store. */
  storage?: ConversationStorage | null;
  /** Disables proposals to save repeated work as a skill. */
  skillifyDisabled?: boolean;
}

export interface AssistantOptions extends AssistantSettings {
  /** The agents to register. */
  agents?: readonly AgentLike[];
}

/** Throws if `allowedAgentIds` contradicts `alwaysUseAgentId`. Returns a warning if it is redundant. */
export function validateRoutingSettings({
  allowedAgentIds,
  alwaysUseAgentId,
}: AssistantSettings): string | undefined {
  if (!allowedAgentIds || !alwaysUseAgentId) return undefined;
  const isPinnedAgent = (id: string) => normalizeName(id) === normalizeName(alwaysUseAgentId);
  if (allowedAgentIds.length && allowedAgentIds.every(isPinnedAgent))
    return 'allowedAgentIds and alwaysUseAgentId name the same agent. Set only alwaysUseAgentId.';
  throw new AssistantError(
    'bad-settings',
    `allowedAgentIds and alwaysUseAgentId cannot be used together: they are [${allowedAgentIds.join(', ')}] and "${alwaysUseAgentId}". Remove one of them.`,
  );
}
