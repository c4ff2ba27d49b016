import { isRecord } from '../utils/json.js';
import { SkillError } from './skill-error.js';
import { parseSkillFields } from './parser/skill-fields.js';
import type { Skill } from './skill.js';
import { TriggerTrie, type TriggerMatch } from './triggers.js';
import { normalizeName } from '../utils/words.js';

export type RegistryChange =
  | {
      type: 'registered';
      skill: Skill;
      /** The previous skill of the same name. */
      replaced?: Skill;
    }
  | { type: 'unregistered'; skill: Skill };

/** A skill as defined in code. As in a JSON file, `instructions` may be an array. */
export type SkillDefinition = Omit<Skill, 'instructions'> & {
  instructions?: string | string[];
  'allowed-tools'?: string | string[];
  'tool-choice'?: string;
  'disable-model-invocation'?: boolean;
};

const toKey = (name: string) => name.trim().toLowerCase();

const isShallowEqual = (a: unknown, b: unknown) =>
  a === b ||
  (Array.isArray(a) &&
    Array.isArray(b) &&
    a.length === b.length &&
    a.every((item, index) => item === b[index]));

/** Validates and normalizes `definition`. Returns the same object if it is already normalized. */
function toSkill(definition: SkillDefinition): Skill {
  if (!isRecord(definition))
    throw new SkillError(
      `The skill definition must be an object, but has type ${typeof definition}. To parse text, await parseSkill first.`,
    );
  const { skill, errors } = parseSkillFields(definition);
  if (errors[0])
    throw new SkillError(
      errors.map(({ reason }) => reason).join(' '),
      definition.path ?? (skill.name || undefined),
    );
  const isNormalized = Object.entries(skill).every(([key, value]) =>
    isShallowEqual(value, definition[key as keyof SkillDefinition]),
  );
  return isNormalized ? (definition as Skill) : { ...definition, ...skill };
}

/** A set of skills, keyed by case-insensitive name. */
export class SkillRegistry {
  readonly #skills = new Map<string, Skill>();
  readonly #listeners = new Set<(change: RegistryChange) => void>();
  #list?: readonly Skill[];
  #triggers?: TriggerTrie;
  #modelInvocable?: SkillRegistry;

  constructor(skills: Iterable<SkillDefinition> = []) {
    for (const skill of skills) this.register(skill);
  }

  get size(): number {
    return this.#skills.size;
  }

  /** The current skills, except those that only a command may activate. */
  get modelInvocable(): SkillRegistry {
    if (this.#modelInvocable) return this.#modelInvocable;
    const skills = this.list().filter((skill) => !skill.disableModelInvocation);
    this.#modelInvocable = skills.length === this.size ? this : new SkillRegistry(skills);
    return this.#modelInvocable;
  }

  /** Returns all skills. The array keeps its identity until the registry changes. */
  list(): readonly Skill[] {
    return (this.#list ??= [...this.#skills.values()]);
  }

  get(name: string): Skill | undefined {
    return this.#skills.get(toKey(name));
  }

  /** Like `get`, but also ignores punctuation. Use it for a name that a user or a model typed. */
  find(name: string): Skill | undefined {
    const normalizedName = normalizeName(name);
    return (
      this.get(name) ?? this.list().find((skill) => normalizeName(skill.name) === normalizedName)
    );
  }

  /**
   * Adds a skill, replacing any of the same name, and returns it in normalized form.
   *
   * @throws `SkillError` if `definition` is invalid.
   */
  register(definition: SkillDefinition): Skill {
    const skill = toSkill(definition);
    const replaced = this.get(skill.name);
    this.#skills.set(toKey(skill.name), skill);
    this.#notifyChange({ type: 'registered', skill, replaced });
    return skill;
  }

  /** Removes the skill `name`. Returns false if it was not registered. */
  unregister(name: string): boolean {
    const skill = this.get(name);
    if (!skill) return false;
    this.#skills.delete(toKey(name));
    this.#notifyChange({ type: 'unregistered', skill });
    return true;
  }

  /**
   * Returns the skills with a trigger that occurs in `text` as whole words, longest match first.
   */
  findByTrigger(text: string): Skill[] {
    return this.matchTriggers(text).map(({ skill }) => skill);
  }

  /** Like `findByTrigger`, but includes the word count of each skill's longest match. */
  matchTriggers(text: string): TriggerMatch[] {
    return (this.#triggers ??= new TriggerTrie(this.list())).match(text);
  }

  /** Calls `listener` after each change. Returns a function that unsubscribes it. */
  subscribe(listener: (change: RegistryChange) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #notifyChange(change: RegistryChange) {
    this.#list = this.#triggers = this.#modelInvocable = undefined;
    for (const listener of this.#listeners) listener(change);
  }
}
