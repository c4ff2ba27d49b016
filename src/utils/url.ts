/** Resolves `url` against the page or worker. In Node it must be absolute. Throws if it is invalid. */
export function resolvePageUrl(url: string | URL): URL {
  return new URL(
    url,
    (globalThis as { document?: { baseURI: string } }).document?.baseURI ??
      globalThis.location?.href,
  );
}
