import { AssistantError } from '../utils/errors.js';

/** An invalid or unreadable skill. The message has the form `path:line: reason`. */
export class SkillError extends AssistantError {
  constructor(
    readonly reason: string,
    readonly path = 'Skill',
    readonly line = 1,
  ) {
    super('bad-skill', `${path}:${line}: ${reason}`);
  }
}
