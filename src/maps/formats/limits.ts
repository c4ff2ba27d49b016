export const fileLimits = {
  /** Of all files in one call. V8's longest string has about 536 million characters. */
  fileBytes: 500_000_000,
  decompressedBytes: 500_000_000,
  archiveEntries: 10_000,
  features: 2_000_000,
  tableCells: 50_000_000,
  /** The length of the result as JSON. A file can refer to one long value many times. */
  resultChars: 1_500_000_000,
} as const;
