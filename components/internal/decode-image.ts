/** Decodes a base64 `dataUrl` without `fetch` or `<img>`, which a strict CSP blocks for data URLs. */
export async function decodeImage(dataUrl: string): Promise<ImageBitmap> {
  const binary = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  return createImageBitmap(new Blob([bytes]));
}
