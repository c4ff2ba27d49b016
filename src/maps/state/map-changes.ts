import { getRunLink, onUndo, type RunConfig } from '../../tools/run-config.js';
import type { MaybePromise } from '../../utils/async.js';
import type { MapFeature } from '../types.js';

/** Applies a change to the map, and returns the function that reverts it. */
type ApplyChange = () => MaybePromise<() => void>;
export type ChangeKind = 'filter' | 'effect' | 'drawing';

/** An entry without `apply` removes the changes below it. */
interface ChangeEntry {
  apply?: ApplyChange;
}

/** The changes of one kind to one target. The last entry is active, and Undo removes an entry at any index. */
interface ChangeStack {
  entries: ChangeEntry[];
  active?: { apply: ApplyChange; revert(): void };
}

interface Highlight {
  features: MapFeature[];
  /** The model is told of the features as the user's selection. */
  selected: boolean;
  erase(): void;
  onClear?(): void;
}

/** Tracks the assistant's changes to one map, so that they can be reverted without affecting the app's. */
export class MapChanges {
  highlight?: Highlight;
  readonly #stacks: Record<ChangeKind, Map<string, ChangeStack>> = {
    filter: new Map(),
    effect: new Map(),
    drawing: new Map(),
  };
  #lastUpdate: Promise<unknown> = Promise.resolve();
  #drawingCount = 0;

  /** Removes the highlight and calls its `onClear`. */
  clearHighlight(): void {
    const { highlight } = this;
    this.highlight = undefined;
    highlight?.erase();
    highlight?.onClear?.();
  }

  /** The ids of the layers or drawings that have an active change of `kind`. */
  listTargets(kind: ChangeKind): string[] {
    return [...this.#stacks[kind]].filter(([, { active }]) => active).map(([targetId]) => targetId);
  }

  /**
   * Replaces the change of `kind` to `targetId`, or removes it if `apply` is undefined. Undo and the
   * end of the session restore the previous one, as does a failure or an abort.
   */
  async set(
    kind: ChangeKind,
    targetId: string,
    apply: ApplyChange | undefined,
    config?: RunConfig,
  ): Promise<void> {
    config?.signal?.throwIfAborted();
    const entry = { apply };
    const undo = () =>
      this.#update(kind, targetId, (entries) => entries.filter((other) => other !== entry));
    try {
      await this.#update(kind, targetId, (entries) => [...entries, entry]);
      config?.signal?.throwIfAborted();
    } catch (error) {
      await undo();
      throw error;
    }
    onUndo(undo, config);
    getRunLink(config)?.onSessionEnd(undo);
  }

  /** Adds a drawing, which replaces an earlier one with the same `id`. */
  addDrawing(apply: ApplyChange, id: string | undefined, config?: RunConfig): Promise<void> {
    return this.set('drawing', id ? `id ${id}` : String(++this.#drawingCount), apply, config);
  }

  /** Updates run serially, so that an Undo during a slow filter cannot leave that filter active. */
  #update(
    kind: ChangeKind,
    targetId: string,
    updateEntries: (entries: ChangeEntry[]) => ChangeEntry[],
  ) {
    const runUpdate = async () => {
      const stack = this.#stacks[kind].get(targetId) ?? { entries: [] };
      this.#stacks[kind].set(targetId, stack);
      stack.entries = updateEntries(stack.entries);
      const apply = stack.entries.at(-1)?.apply;
      if (apply === stack.active?.apply) return;
      // Any change other than a new drawing may hide or replace the highlighted feature.
      if (stack.active || kind !== 'drawing') this.clearHighlight();
      stack.active?.revert();
      stack.active = undefined;
      if (apply) stack.active = { apply, revert: await apply() };
    };
    this.#lastUpdate = this.#lastUpdate.then(runUpdate, runUpdate);
    return this.#lastUpdate;
  }
}
