export const mapLimits = {
  whereChars: 10_000,
  whereDepth: 40,
  /** Features read from a service per query. Counts and top lists run on the service, and have no limit. */
  serviceFeatures: 100_000,
  /** Rows in one tool result for the model. */
  listedRows: 10,
  /** Features and positions in a `feature-list` block, which is stored with the conversation. */
  blockFeatures: 50,
  blockPositions: 20_000,
  /** Features drawn by one highlight. */
  highlighted: 10_000,
  /** Rows of a query result that are drawn on the map. */
  drawnResultRows: 5_000,
  loadMs: 30_000,
} as const;
