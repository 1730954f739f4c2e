const MB = 2 ** 20;

/** Input past these is refused. docs/limits.md lists them for users. */
export const LIMITS = {
  entities: 200,
  values: 200,
  rules: 1000,
  nesting: 100,
  promptBytes: 2 * MB,
  replyBytes: 4 * MB,
  items: 200_000,
  solveSeconds: 60,
  /** A YAML or JSON document, which has to be parsed whole. */
  documentBytes: 16 * MB,
  /** The parser takes several hundred bytes of memory for each. */
  yamlTokens: 500_000,
  /** Anchors and their uses. The parser takes quadratic time over them. */
  yamlAliases: 10_000,
  rows: 1_000_000,
  columns: 20_000,
  /** The cells of a table, or the values of JSON. Each takes far more memory than its text. */
  cells: 20_000_000,
  /** A file of rows. A JavaScript string cannot be much longer. */
  fileBytes: 500 * MB,
  /** A line of a stored file. */
  lineBytes: 200 * MB,
} as const;

export const REPLY_TOO_LONG = `the reply is over the limit of ${LIMITS.replyBytes / MB} MB.`;
