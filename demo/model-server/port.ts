export const host = '127.0.0.1';

/** Returns the `PORT` environment variable, or `undefined` if it is unset. */
export function readPort(): number | undefined {
  const portText = process.env.PORT?.trim();
  if (!portText) return undefined;
  if (/^\d+$/.test(portText) && Number(portText) < 2 ** 16) return Number(portText);
  throw new Error(`PORT must be a number from 0 to 65535, not "${portText}".`);
}
