/** Every Redis key and channel. docs/operating/recovery.md gives their bounds. */
export const REDIS_KEYS = {
  /** Hash: the recording clock, its epoch and the counters. */
  recording: 'tidemark:recording',
  /** Sorted set: each node by the batch that had its last poll, so that readers fetch only news. */
  polls: 'tidemark:polls',
  /** Hash: node id to its last heartbeat. */
  heartbeats: 'tidemark:heartbeats',
  /** Hash: node id to its last report. */
  reports: 'tidemark:reports',
  /** Capped stream: the changes of reports, an entry for each batch. */
  confirmations: 'tidemark:confirmations',
  /** Channel: a report has changed. */
  reportChanged: 'tidemark:report-changed',
  /** String: the replica that publishes status events. */
  publisherLease: 'tidemark:publisher:lease',
  /** String: the state that its events have published. */
  publisherCheckpoint: 'tidemark:publisher:checkpoint',
  /** String: the replica that judges rollouts. */
  rolloutsLease: 'tidemark:rollouts:lease',
  /** Sorted set: each zone that has WAF events, by the time of its last. */
  wafZones: 'tidemark:waf:zones',
  /** List, with a zone's id after this: its WAF events, newest first. */
  wafEventsOf: 'tidemark:waf:events:',
} as const;
