export const credentialNames = ['apiKey', 'headers'] as const;

type CredentialOrigins = { [Name in (typeof credentialNames)[number]]?: string };

// Stored on `globalThis`, like the defaults that contain the credentials.
const originsKey = Symbol.for('assistant-shell.credential-origins');

/** Returns the mutable record of the origin to which each configured credential is bound. */
export function getCredentialOrigins(): CredentialOrigins {
  const globalState = globalThis as { [originsKey]?: CredentialOrigins };
  globalState[originsKey] ??= {};
  return globalState[originsKey];
}
