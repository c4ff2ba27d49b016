/** Downloads `text` as a file. */
export function downloadText(fileName: string, text: string, mimeType: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: mimeType }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
