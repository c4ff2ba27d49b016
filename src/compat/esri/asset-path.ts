let assetPath: string | undefined;

/** Sets the base URL for `getAssetPath`. The elements load no assets, so it has no other effect. */
export function setAssetPath(path: string | URL): void {
  assetPath = String(path);
}

/** Resolves `path` against the asset path or, if none is set, the page URL. */
export function getAssetPath(path: string): string {
  const pageUrl = (globalThis as { location?: { href: string } }).location?.href ?? 'file:///';
  return new URL(path, new URL(assetPath ?? pageUrl, pageUrl)).href;
}
