interface GraphConfig {
  configurable?: { thread_id?: string; checkpoint_ns?: string; checkpoint_id?: string };
}

interface Checkpoint {
  id: string;
  channel_values: Record<string, unknown>;
}

type Write = [taskId: string, channel: string, value: unknown];

interface CheckpointEntry {
  config: GraphConfig;
  checkpoint?: Checkpoint;
  metadata?: unknown;
  pendingWrites: Write[];
}

/** A task's write to one of these channels replaces its earlier write to the same channel. */
const controlChannels = ['__error__', '__scheduled__', '__interrupt__', '__resume__'];

/** Returns the nodes that an edge or a `Send` has scheduled. */
function getNextNodes({ channel_values: values }: Checkpoint): string[] {
  const sends = [values.__pregel_tasks ?? []].flat(2) as { node: string }[];
  const edgeTargets = Object.keys(values).flatMap(
    (channel) => /^branch:to:(.*)/.exec(channel)?.[1] ?? [],
  );
  return [...edgeTargets, ...sends.map(({ node }) => node)];
}

/** An in-memory LangGraph checkpoint saver for one run. It stores values by reference. */
export class Checkpointer {
  /** By namespace, since each subgraph has its own, and then by id, oldest first. */
  readonly #entries = new Map<string, Map<string, CheckpointEntry>>();

  #onReentry?: () => void;

  get isEmpty(): boolean {
    return !this.#entries.size;
  }

  /** Sets `callback` to be called before the graph, or a subgraph, re-enters a node that was interrupted. */
  onInterruptedNodeReentry(callback: () => void): void {
    this.#onReentry = callback;
  }

  async put(config: GraphConfig, checkpoint: Checkpoint, metadata: unknown) {
    const interrupted = this.#listEntriesUpTo({
      configurable: { checkpoint_ns: config.configurable?.checkpoint_ns },
    }).findLast(({ pendingWrites }) =>
      pendingWrites.some(([, channel]) => channel === '__interrupt__'),
    );
    const interruptedNodes = interrupted?.checkpoint ? getNextNodes(interrupted.checkpoint) : [];
    if (getNextNodes(checkpoint).some((node) => interruptedNodes.includes(node)))
      this.#onReentry?.();
    return Object.assign(this.#getOrCreateEntry(config, checkpoint.id), { checkpoint, metadata })
      .config;
  }

  async putWrites(config: GraphConfig, writes: [string, unknown][], taskId: string) {
    const entry = this.#getOrCreateEntry(config, config.configurable?.checkpoint_id ?? '');
    const isReplaced = ([task, channel]: Write) =>
      task === taskId &&
      (!controlChannels.includes(channel) || writes.some(([written]) => written === channel));
    entry.pendingWrites = [
      ...entry.pendingWrites.filter((write) => !isReplaced(write)),
      ...writes.map(([channel, value]): Write => [taskId, channel, value]),
    ];
  }

  async getTuple(config: GraphConfig) {
    const entry = this.#listEntriesUpTo(config).at(-1);
    if (!entry?.checkpoint) return undefined;
    // Copied, because LangGraph mutates the checkpoint.
    const { channel_values, ...versions } = entry.checkpoint;
    const checkpoint = { ...structuredClone(versions), channel_values: { ...channel_values } };
    return { ...entry, checkpoint, pendingWrites: [...entry.pendingWrites] };
  }

  /** Returns the last snapshot of each delta channel, and the writes after it. */
  async getDeltaChannelHistory({ config, channels }: { config: GraphConfig; channels: string[] }) {
    const earlierEntries = this.#listEntriesUpTo(config).slice(0, -1);
    const getHistory = (channel: string) => {
      const getSeed = ({ checkpoint }: CheckpointEntry) => checkpoint?.channel_values[channel];
      const seedIndex = earlierEntries.findLastIndex((entry) => getSeed(entry) !== undefined);
      const writes = earlierEntries
        .slice(Math.max(0, seedIndex))
        .flatMap(({ pendingWrites }) => pendingWrites.filter((write) => write[1] === channel));
      return { seed: earlierEntries[seedIndex] && getSeed(earlierEntries[seedIndex]), writes };
    };
    return Object.fromEntries(channels.map((channel) => [channel, getHistory(channel)]));
  }

  getNextVersion(version = 0): number {
    return version + 1;
  }

  /** Writes may arrive before their checkpoint does. */
  #getOrCreateEntry(
    { configurable: { thread_id, checkpoint_ns = '' } = {} }: GraphConfig,
    id: string,
  ): CheckpointEntry {
    const byId = this.#entries.get(checkpoint_ns) ?? new Map<string, CheckpointEntry>();
    const config = { configurable: { thread_id, checkpoint_ns, checkpoint_id: id } };
    const entry = byId.get(id) ?? { config, pendingWrites: [] };
    this.#entries.set(checkpoint_ns, byId.set(id, entry));
    return entry;
  }

  #listEntriesUpTo({
    configurable: { checkpoint_ns = '', checkpoint_id } = {},
  }: GraphConfig): CheckpointEntry[] {
    const entries = [...(this.#entries.get(checkpoint_ns)?.values() ?? [])].filter(
      (entry) => entry.checkpoint,
    );
    if (!checkpoint_id) return entries;
    return entries.slice(
      0,
      entries.findIndex(({ checkpoint }) => checkpoint?.id === checkpoint_id) + 1,
    );
  }
}
