const idCharacters = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
const idLength = 9;
/** Random bytes are generated in batches, because each `getRandomValues` call has a fixed cost. */
const idsPerBatch = 64;

let randomBytes: number[] = [];

/**
 * Returns 9 random letters and digits, the only tool call id format that every endpoint accepts.
 * `crypto.randomUUID` is also unavailable outside secure contexts.
 */
export function createId(): string {
  if (!randomBytes.length)
    randomBytes = [...crypto.getRandomValues(new Uint8Array(idLength * idsPerBatch))];
  return randomBytes
    .splice(-idLength)
    .reduce((id, byte) => id + idCharacters[byte % idCharacters.length], '');
}
