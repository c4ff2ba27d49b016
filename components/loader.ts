/** Defines all custom elements. The parameters match Esri's loader and are ignored. */
export async function defineCustomElements(_window?: unknown, _options?: unknown): Promise<void> {
  await import('./index.js');
}
