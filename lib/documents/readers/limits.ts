export const MB = 1024 * 1024;

/** Stated in docs/formats.md. */
export const LIMITS = {
  entries: 20_000,
  zipDepth: 3,
  unpackedBytes: 500 * MB,
  messages: 20_000,
  pages: 5000,
  rows: 200_000,
  columns: 1000,
  ocrSeconds: 200,
} as const;
