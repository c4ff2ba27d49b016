import { getTriggers, type Skill } from './skill.js';
import { tokenizeWords } from '../utils/words.js';

/** A skill whose trigger is in a text, with the number of words in its longest match. */
export interface TriggerMatch {
  skill: Skill;
  length: number;
}

/** A trie of trigger words. Matching time is independent of the number of skills. */
export class TriggerTrie {
  /** The skills with a trigger that ends at this node. */
  readonly #skills: Skill[] = [];
  #children?: Map<string, TriggerTrie>;

  constructor(skills: readonly Skill[] = []) {
    for (const skill of skills) {
      for (const trigger of getTriggers(skill)) this.#insert(tokenizeWords(trigger), skill);
    }
  }

  /** Returns the skills that `text` triggers, longest match first. */
  match(text: string): TriggerMatch[] {
    const words = tokenizeWords(text);
    const lengths = new Map<Skill, number>();
    for (const [start, word] of words.entries()) {
      let node = this.#children?.get(word);
      for (let length = 1; node; length++) {
        for (const skill of node.#skills)
          lengths.set(skill, Math.max(length, lengths.get(skill) ?? 0));
        node = node.#children?.get(words[start + length] ?? '');
      }
    }
    return [...lengths]
      .map(([skill, length]) => ({ skill, length }))
      .sort((a, b) => b.length - a.length);
  }

  #insert(words: string[], skill: Skill) {
    const leaf = words.reduce<TriggerTrie>((node, word) => node.#getOrCreateChild(word), this);
    leaf.#skills.push(skill);
  }

  #getOrCreateChild(word: string): TriggerTrie {
    this.#children ??= new Map();
    const child = this.#children.get(word) ?? new TriggerTrie();
    this.#children.set(word, child);
    return child;
  }
}
