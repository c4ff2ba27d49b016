import { AssistantError } from '../utils/errors.js';
import { normalizeName } from '../utils/words.js';

/** Throws `bad-skill` if `/name` is a built-in command, which would make the skill unreachable. */
export function checkNameNotReserved(name: string): void {
  if (normalizeName(name) === 'skillify')
    throw new AssistantError('bad-skill', `The name "${name}" is reserved for /skillify.`, {
      subcode: 'skill-name-taken',
    });
}
