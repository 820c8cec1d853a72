import * as z from 'zod';
import { Id } from './common.ts';
import { LIMITS } from './limits.ts';
import { RecordSet, ZoneSettings } from './zones.ts';

// Both sides ignore unknown fields, so that agents and gateways can be upgraded in any order.

/** Truncated, not refused, so that a long error message does not invalidate the whole report. */
function nodeText(maxLength: number): z.ZodType<string, string> {
  return z.string().transform((text) => text.slice(0, maxLength).replace(/\p{Surrogate}/gu, '�'));
}

const Counter = z.int().min(0);
const CursorText = z.string().max(200);

export const Rejection = z.object({
  zone_id: nodeText(64).transform((id) => id.toLowerCase()),
  version: Counter,
  serving_version: Counter.nullable().default(null),
  reason: nodeText(LIMITS.nodeMessageLength),
});
export type Rejection = z.output<typeof Rejection>;

export const PollRequest = z.object({
  applied: CursorText.nullable().describe('Cursor of the configuration being served, or null'),
  after: CursorText.nullish().describe('Cursor of the last answer received, when that differs'),
  rejected: z.array(Rejection).max(LIMITS.rejectionsPerReport).nullish(),
  error: nodeText(LIMITS.nodeMessageLength).nullish(),
  wait: z.number().min(0).nullish().describe('Seconds to hold the poll while nothing is new'),
  boot_id: nodeText(64).nullish(),
  seq: Counter.nullish(),
  agent_version: nodeText(64).nullish(),
  capabilities: z
    .array(nodeText(64))
    .max(LIMITS.capabilitiesPerNode)
    .nullish()
    .describe('The features that it can serve, beyond those that every node has'),
});
export type PollRequest = z.output<typeof PollRequest>;

export const ZoneBody = z.object({
  zone_id: Id,
  name: z.string(),
  version: z.int(),
  settings: ZoneSettings,
  records: z.array(RecordSet),
});
export type ZoneBody = z.output<typeof ZoneBody>;

export const PollAnswer = z.object({
  cursor: z.string(),
  reset: z.boolean(),
  more: z.boolean(),
  zones: z.array(ZoneBody),
  removed: z.array(Id),
  poll_interval_seconds: z.number().positive(),
});
export type PollAnswer = z.output<typeof PollAnswer>;
