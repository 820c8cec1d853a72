import { ZoneBody } from '@tidemark/contracts';
import * as z from 'zod';
import { RenderCache } from '../render-cache.ts';
import { type Chunks, fillJsonList } from '../system/chunks.ts';

const OfferedZone = ZoneBody.pick({ zone_id: true, org_id: true, version: true });
export type OfferedZone = z.output<typeof OfferedZone>;

export interface StoredZone {
  name: string;
  /** What the control plane asks for under this name. */
  desired: ZoneBody | null;
  /** What the server last confirmed. The same object as `desired` when the two agree. */
  good: ZoneBody | null;
  /** False when `good` dates from before a reset, so that its number may mean other content. */
  comparable: boolean;
  /** Found on the server after the state was lost, so its files there are the only fallback. */
  inherited: boolean;
  /** For each zone id, the last version that a server which fetches zones may yet take, or have taken unseen. */
  offered?: OfferedZone[] | undefined;
}

const Served = z.object({
  good: z.union([z.literal('desired'), ZoneBody.nullable()]),
  comparable: z.boolean(),
  inherited: z.boolean().default(false),
  offered: z.array(OfferedZone).optional(),
});
type Served = z.output<typeof Served>;

/** A zone's file in the state folder. `servers` has those that differ from the rest, by name. */
export const ZoneRecord = z.object({
  name: z.string(),
  desired: ZoneBody.nullable(),
  ...Served.shape,
  servers: z.record(z.string(), Served).optional(),
});
export type ZoneRecord = z.output<typeof ZoneRecord>;

const NOTHING: Served = { good: 'desired', comparable: true, inherited: false };

const jsonItems = new RenderCache(',');

/** What `JSON.stringify` gives, without going through all of a large zone for each change. */
export function toJson(record: ZoneRecord): string | Chunks {
  const { desired } = record;
  if (!desired) return JSON.stringify(record);
  const outline = JSON.stringify({ ...record, desired: { ...desired, records: [] } });
  const items = jsonItems.render(desired.records, (sets) => JSON.stringify(sets).slice(1, -1));
  // The desired zone comes before any other body.
  return fillJsonList(outline, '"records":[]', items);
}

export function zoneOnServer(record: ZoneRecord, server: string): StoredZone {
  const { name, desired } = record;
  const { good, comparable, inherited, offered } = record.servers?.[server] ?? record;
  return {
    name,
    desired,
    good: good === 'desired' ? desired : good,
    comparable,
    inherited,
    offered,
  };
}

/** Takes the zone's state by server. Null when none of them has or wants the zone. */
export function toRecord(byServer: [string, StoredZone | undefined][]): ZoneRecord | null {
  const zones = byServer.flatMap(([, zone]) => zone ?? []);
  const held = zones.filter((zone) => zone.desired || zone.good || zone.inherited || zone.offered);
  // A server that is behind stands for all, so that a reader who knows no `servers` claims least.
  const common = held.find(({ desired, good }) => good !== desired) ?? held[0];
  if (!common) return null;

  const usual = servedOf(common);
  const differing = byServer
    .map(([server, zone]) => [server, zone ? servedOf(zone) : NOTHING] as const)
    .filter(([, served]) => !isSame(served, usual));
  const servers = differing.length > 0 ? Object.fromEntries(differing) : undefined;
  return { name: common.name, desired: common.desired, ...usual, servers };
}

function servedOf({ desired, good, comparable, inherited, offered }: StoredZone): Served {
  return { good: good === desired ? 'desired' : good, comparable, inherited, offered };
}

function isSame(a: Served, b: Served): boolean {
  return (
    a.good === b.good &&
    a.comparable === b.comparable &&
    a.inherited === b.inherited &&
    a.offered === b.offered
  );
}
