/** Every fixed limit that a user can meet. docs/configuration.md lists them. */
export const LIMITS = {
  zoneBodyBytes: 32 * 1024 * 1024,
  pollBodyBytes: 4 * 1024 * 1024,
  otherBodyBytes: 64 * 1024,
  jsonDepth: 32,
  jsonContainers: 1_500_000,
  jsonFieldNames: 1000,
  jsonFieldNameLength: 1000,
  recordsPerZone: 200_000,
  valuesPerRecordSet: 1000,
  poolsPerZone: 100,
  reasonLength: 1000,
  nodeMessageLength: 1000,
  rejectionsPerReport: 1000,
  capabilitiesPerNode: 100,
  idempotencyKeyLength: 255,
  recordsPerDiff: 500,
  /** Room for the largest record set, before and after, with every byte escaped. */
  diffBytes: 1_000_000,
  pageSize: 1000,
  pageBytes: 8_000_000,
  waitSeconds: 60,
} as const;
