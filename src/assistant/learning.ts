import type { Turn } from '../agents/turn.js';
import { AssistantError } from '../utils/errors.js';
import { getRootRuns } from '../conversation/replies.js';
import type { ConversationStore } from '../conversation/store.js';
import type { AgentRun, Block, ChatMessage } from '../conversation/types.js';
import { createId } from '../utils/ids.js';
import { toAction } from '../skills/action.js';
import type { SkillRegistry } from '../skills/registry.js';
import { checkNameNotReserved } from '../skills/reserved-names.js';
import type { Skill } from '../skills/skill.js';
import {
  generateSkillFromPattern,
  createSkillFromOccurrences,
  splitAtFailures,
} from '../skills/learning/skillify.js';
import type { Archive } from '../storage/archive.js';
import { getSkillAgent, loadAgentSkills, type AgentRegistry } from './agent-registry.js';

/** The `data` of a `skill-proposal` block. */
export type SkillProposalData = {
  agentId: string;
  skill: Skill;
  occurrences: number;
  /** The user's request, if the proposal comes from a single run. */
  request?: string;
  /** The tools that failed in that run and are omitted from the skill. */
  skipped?: string[];
  state: 'open' | 'saved' | 'dismissed' | 'deleted';
};

/** The operations of an assistant that `Learning` depends on. */
interface LearningHost {
  archive(): Promise<Archive | undefined>;
  splice(start: number, deleteCount: number, ...messages: ChatMessage[]): unknown;
}

/** The stored `learned` setting. */
interface LearningRecord {
  saved: { agentId: string; skill: Skill }[];
  /** The signatures of the proposals that the user dismissed. */
  dismissed: string[];
}

const emptyRecord: LearningRecord = { saved: [], dismissed: [] };

const maxScannedMessages = 400;

const getSignature = (agentId: string, { steps = [] }: Skill) =>
  [agentId, ...steps.map(({ tool, action }) => tool ?? action)].join(' ');

const getProposal = ({ type, data }: Block) =>
  type === 'skill-proposal' ? (data as SkillProposalData) : undefined;

const listActions = ({ steps }: AgentRun) => steps.flatMap(({ calls }) => calls.map(toAction));

/**
 * Proposes skills for repeated work and stores the user's decisions. Nothing is saved without
 * confirmation.
 */
export class Learning {
  #record = emptyRecord;
  #archive?: Archive;
  #pendingRead?: Promise<LearningRecord | undefined>;
  #hasReadFailed = false;
  /**
   * The registries to which each saved skill was added, so that a skill that the app removes is not
   * added again.
   */
  readonly #registriesBySkill = new Map<Skill, Set<SkillRegistry>>();

  constructor(
    private readonly host: LearningHost,
    private readonly store: ConversationStore,
    private readonly agentRegistry: AgentRegistry,
  ) {}

  /**
   * Registers the saved skills with their agents, including agents that were added or replaced
   * since the last call. @internal
   */
  async restore(): Promise<void> {
    const archive = await this.host.archive();
    if (archive !== this.#archive) {
      // A different archive belongs to a different user, and a skill's constants may be private.
      for (const skill of [...this.#registriesBySkill.keys()]) this.#unregisterSkill(skill);
      this.#archive = archive;
      this.#record = emptyRecord;
      this.#startRead();
    } else if (this.#hasReadFailed) this.#startRead({ isRetry: true });
    const pendingRead = this.#pendingRead;
    const stored = await pendingRead;
    if (pendingRead && pendingRead === this.#pendingRead) {
      this.#record = stored ?? this.#record;
      this.#pendingRead = undefined;
    }
    for (const { agentId, skill } of this.#record.saved) this.#registerSkill(agentId, skill);
  }

  /**
   * Adds a proposal to a finished reply if its agent has repeated a tool sequence often enough.
   * @internal
   */
  async proposeRepeatedWork(turn: Turn): Promise<void> {
    const agentId = getRootRuns(turn.reply).at(-1)?.agentId ?? '';
    const registeredAgent = this.agentRegistry.find(agentId);
    const skills = registeredAgent && (await loadAgentSkills(registeredAgent));
    if (!skills) return;

    const recentMessages = this.store.conversation.messages.slice(-maxScannedMessages);
    const successfulRuns = recentMessages
      .flatMap(getRootRuns)
      .filter((run) => run.agentId === agentId && run.result?.status === 'success');
    const earlierProposals = recentMessages.flatMap((message) =>
      message.role === 'assistant'
        ? (message.blocks?.flatMap((block) => getProposal(block) ?? []) ?? [])
        : [],
    );
    const knownSignatures = [
      ...this.#record.dismissed,
      ...earlierProposals.map((proposal) => getSignature(proposal.agentId, proposal.skill)),
      ...skills
        .list()
        .filter(({ steps }) => steps?.length)
        .map((skill) => getSignature(agentId, skill)),
    ];
    const proposal = generateSkillFromPattern([successfulRuns.flatMap(listActions)]).find(
      ({ skill }) => !knownSignatures.includes(getSignature(agentId, skill)),
    );
    if (proposal) this.#emitProposal(turn, { agentId, ...proposal });
  }

  /**
   * Handles `/skillify`: proposes the last successful run that used tools, or shows the saved skill
   * `name`. @internal
   */
  proposeLastRun(turn: Turn, name?: string): void {
    const saved = this.#record.saved.find(({ skill }) => skill.name === name);
    if (saved) return this.#emitProposal(turn, { ...saved, occurrences: 1 }, 'saved');
    for (const run of this.store.conversation.messages.flatMap(getRootRuns).reverse()) {
      const groups = splitAtFailures(listActions(run)).flat();
      if (!groups.length || run.result?.status !== 'success' || !this.#findSkillAgent(run.agentId))
        continue;
      const skill = createSkillFromOccurrences([groups], run.task);
      const skippedTools = listActions(run)
        .filter((action) => action.failed && !skill.allowedTools?.includes(action.name))
        .map((action) => action.name);
      return this.#emitProposal(turn, {
        agentId: run.agentId,
        skill: { ...skill, name: name || skill.name },
        occurrences: 1,
        request: run.task,
        skipped: [...new Set(skippedTools)],
      });
    }
    throw new AssistantError(
      'bad-command',
      'There is nothing to save yet. Ask for something that uses a tool, then save that.',
      { subcode: 'nothing-to-save' },
    );
  }

  /**
   * Saves and registers the skill that the block `blockId` proposes, optionally as `name`.
   *
   * @throws `bad-skill` if the name is invalid or in use, or `bad-command` if the proposal is not
   * open.
   */
  async save(blockId: string, { name }: { name?: string } = {}): Promise<Skill> {
    await this.restore();
    const proposal = this.#getOpenProposal(blockId);
    const { agentId } = proposal;
    const skill = {
      ...proposal.skill,
      name: (name ?? proposal.skill.name).trim().replace(/\s+/g, '-'),
    };
    const agent = this.#findSkillAgent(agentId);
    if (!agent)
      throw new AssistantError('bad-skill', `The agent "${agentId}" is no longer registered.`);
    if (!/^\p{L}[\p{L}\p{N}_-]{0,63}$/u.test(skill.name)) {
      throw new AssistantError(
        'bad-skill',
        `Invalid skill name "${skill.name}": it must start with a letter and contain at most 64 letters, digits, underscores and hyphens.`,
        { subcode: 'skill-name-invalid' },
      );
    }
    checkNameNotReserved(skill.name);
    const { skills } = await agent.loadSkills();
    if (skills.get(skill.name) ?? agent.registry.get(skill.name))
      throw new AssistantError('bad-skill', `There is already a skill named "${skill.name}".`, {
        subcode: 'skill-name-taken',
      });

    this.#registerSkill(agentId, skill);
    // Stored first, so that a reload never shows a "saved" proposal without its skill.
    await this.#updateRecord((record) => ({
      ...record,
      saved: [...record.saved, { agentId, skill }],
    }));
    this.#updateProposal(blockId, { ...proposal, skill, state: 'saved' });
    return skill;
  }

  /** Dismisses the proposal in the block `blockId`. The same sequence is not proposed again. */
  async dismiss(blockId: string): Promise<void> {
    await this.restore();
    const proposal = this.#getOpenProposal(blockId);
    await this.#updateRecord((record) => ({
      ...record,
      dismissed: [...record.dismissed, getSignature(proposal.agentId, proposal.skill)],
    }));
    this.#updateProposal(blockId, { ...proposal, state: 'dismissed' });
  }

  /** Removes a saved skill from its agent and from storage. */
  async forget(name: string): Promise<void> {
    await this.restore();
    for (const { skill } of this.#record.saved)
      if (skill.name === name) this.#unregisterSkill(skill);
    await this.#updateRecord((record) => ({
      ...record,
      saved: record.saved.filter(({ skill }) => skill.name !== name),
    }));
    const blocks = this.store.conversation.messages.flatMap((message) =>
      message.role === 'assistant' ? (message.blocks ?? []) : [],
    );
    for (const block of blocks) {
      const proposal = getProposal(block);
      if (block.id && proposal?.state === 'saved' && proposal.skill.name === name)
        this.#updateProposal(block.id, { ...proposal, state: 'deleted' });
    }
  }

  #startRead({ isRetry = false } = {}) {
    this.#hasReadFailed = false;
    this.#pendingRead = this.#setting?.read({
      isRetry,
      onFailure: () => (this.#hasReadFailed = true),
    });
  }

  get #setting() {
    return this.#archive?.setting('learned', isLearningRecord);
  }

  #registerSkill(agentId: string, skill: Skill) {
    const registry = this.#findSkillAgent(agentId)?.registry;
    const registries = this.#registriesBySkill.get(skill) ?? new Set();
    if (!registry || registries.has(registry)) return;
    this.#registriesBySkill.set(skill, registries.add(registry));
    if (!registry.get(skill.name)) registry.register({ ...skill, learned: true });
  }

  #unregisterSkill(skill: Skill) {
    for (const registry of this.#registriesBySkill.get(skill) ?? []) {
      if (registry.get(skill.name)?.learned) registry.unregister(skill.name);
    }
    this.#registriesBySkill.delete(skill);
  }

  #findSkillAgent(agentId: string) {
    const registeredAgent = this.agentRegistry.find(agentId);
    return registeredAgent && getSkillAgent(registeredAgent);
  }

  #emitProposal(
    turn: Turn,
    proposal: Omit<SkillProposalData, 'state'>,
    state: SkillProposalData['state'] = 'open',
  ) {
    turn.emit({
      type: 'block-added',
      block: { id: createId(), type: 'skill-proposal', data: { ...proposal, state } },
    });
  }

  #findBlock(blockId: string) {
    const { messages } = this.store.conversation;
    const start = messages.findLastIndex(
      (message) => message.role === 'assistant' && message.blocks?.some(({ id }) => id === blockId),
    );
    const reply = this.store.findReply(messages[start]?.id ?? '');
    return { start, reply, block: reply?.blocks?.find(({ id }) => id === blockId) };
  }

  #getOpenProposal(blockId: string): SkillProposalData {
    const { block } = this.#findBlock(blockId);
    const proposal = block && getProposal(block);
    if (proposal?.state !== 'open')
      throw new AssistantError('bad-command', `Block "${blockId}" is not an open skill proposal.`);
    return proposal;
  }

  #updateProposal(blockId: string, data: SkillProposalData) {
    const { start, reply } = this.#findBlock(blockId);
    if (reply)
      this.host.splice(start, 1, {
        ...reply,
        blocks: reply.blocks?.map((block) => (block.id === blockId ? { ...block, data } : block)),
      });
  }

  async #updateRecord(update: (record: LearningRecord) => LearningRecord) {
    this.#record = update(this.#record);
    await this.#setting?.change((stored = emptyRecord) => update(stored));
  }
}

function isLearningRecord(value: unknown): value is LearningRecord {
  const { saved, dismissed } = (value ?? {}) as Partial<LearningRecord>;
  return (
    Array.isArray(dismissed) &&
    Array.isArray(saved) &&
    saved.every((entry) => typeof entry?.skill?.name === 'string')
  );
}
