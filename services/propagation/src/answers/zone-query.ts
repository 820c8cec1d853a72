import type { Overwrite, VerdictQuery } from '@tidemark/contracts';
import {
  changeIdOf,
  type LogIndex,
  statusRowsOf,
  versionInChangeId,
  type ZoneEntry,
  type ZoneSnapshot,
} from '@tidemark/core';
import type { ChangeRequest, ConfigClient } from '@tidemark/rpc';
import {
  callerIn,
  canSeeOrg,
  notFound,
  seesFleet,
  unavailable,
  unknownToken,
} from '@tidemark/runtime';
import type { View } from '../view.ts';
import { findZone, type ZoneReference } from './find-zone.ts';

export interface ZoneCall extends ZoneReference {
  query: VerdictQuery;
}

export interface QueryParts {
  view: View;
  config: ConfigClient;
}

/** The change that a version number named in one index, and so in one history. */
interface KnownChange {
  index: LogIndex;
  changeId: string | null;
}

export interface QuerySnapshot extends ZoneSnapshot {
  /** Of the version asked about. Null when it is unknown or lost. */
  changeId: string | null;
}

function about(zone: ZoneEntry, version: number): ChangeRequest & { orgId: string } {
  const { id: zoneId, orgId, mark } = zone;
  return { latest: { zoneId, version: zone.version, mark }, version, orgId };
}

/** One caller's question about one zone, which a wait or a stream asks again and again. */
export class ZoneQuery {
  readonly #view: View;
  readonly #config: ConfigClient;
  readonly #call: ZoneCall;
  /** Undefined to follow the desired version. */
  readonly #version: number | undefined;
  /** Taken from the first snapshot if it was not given, since a restore can reuse the number. */
  #changeId: string | undefined;
  #known: KnownChange | null = null;
  /** As of the zone's version with this mark. */
  #overwrite: (Overwrite & { mark: string }) | null = null;
  #zone: ZoneEntry;
  #zoneFoundIn: LogIndex;

  private constructor(parts: QueryParts, call: ZoneCall, zone: ZoneEntry, index: LogIndex) {
    const { version, change_id: changeId } = call.query;
    this.#view = parts.view;
    this.#config = parts.config;
    this.#call = call;
    this.#version = version ?? (changeId === undefined ? undefined : versionInChangeId(changeId));
    this.#changeId = changeId;
    this.#zone = zone;
    this.#zoneFoundIn = index;
  }

  /** The view must be fresh. From here on the zone is followed by id, even if it is deleted. */
  static async open(parts: QueryParts, call: ZoneCall): Promise<ZoneQuery> {
    const { index } = parts.view.evidence();
    const zone = await findZone(index, parts.config, call);
    const zoneQuery = new ZoneQuery(parts, call, zone, index);
    await zoneQuery.#findOldChange();
    return zoneQuery;
  }

  get showsNodeErrors(): boolean {
    return seesFleet(this.#call.caller);
  }

  /** The zone as it is now. Throws if the token was deleted, or a move or a restore took the zone away. */
  currentZone(index: LogIndex): ZoneEntry {
    if (!callerIn(index, this.#call.caller.tokenHash)) throw unknownToken();
    const latest = index.latestZone(this.#zone.id);
    if (latest) {
      if (!canSeeOrg(this.#call.caller, latest.orgId))
        throw notFound('zone', this.#call.params.zone);
      this.#zone = latest;
      this.#zoneFoundIn = index;
    } else if (!this.#zone.deleted) {
      throw notFound('zone', this.#call.params.zone);
    } else if (index !== this.#zoneFoundIn) {
      throw unavailable('The log was loaded anew; ask again.');
    }
    return this.#zone;
  }

  /** Await this before each further `snapshot`. */
  async refresh(): Promise<void> {
    await this.#view.refresh();
    await this.#findOldChange();
  }

  /** Asks config which change the version was, if it has left the window. */
  async #findOldChange(): Promise<void> {
    if (this.#changeId === undefined) return;
    const { index } = this.#view.evidence();
    const zone = this.currentZone(index);
    const version = this.#version ?? zone.version;
    if (this.#changeIdIn(index, zone, version) !== undefined) return;
    this.#known = { index, changeId: await this.#config.ask('change-id', about(zone, version)) };
  }

  /** A snapshot that also knows whether a later edit has overwritten the version. */
  async fullSnapshot(): Promise<QuerySnapshot> {
    const zone = this.currentZone(this.#view.evidence().index);
    const version = this.#version ?? zone.version;
    if (version < zone.version && this.#overwrite?.mark !== zone.mark) {
      const overwrite = await this.#config.ask('overwrite', about(zone, version));
      this.#overwrite = { ...overwrite, mark: zone.mark };
    }
    return this.snapshot();
  }

  snapshot(): QuerySnapshot {
    const evidence = this.#view.evidence();
    const zone = this.currentZone(evidence.index);
    const version = this.#version ?? zone.version;
    const found = this.#changeIdIn(evidence.index, zone, version);
    if (found === undefined && this.#changeId !== undefined) {
      throw unavailable('The log has just moved on; ask again.');
    }
    if (found && this.#version !== undefined) this.#changeId ??= found;

    const isChangeLost = this.#changeId !== undefined && this.#changeId !== found;
    const { role, pool, ignore_offline: ignoreOffline } = this.#call.query;
    const overwrittenBy = isChangeLost ? null : this.#overwrite?.overwritten_by;
    const question = { version, role, pool, ignoreOffline, isChangeLost, overwrittenBy };
    return {
      evidence,
      zone,
      rows: statusRowsOf(evidence, zone, question),
      question,
      changeId: isChangeLost ? null : (found ?? null),
    };
  }

  /** Null when there is no such version, and undefined when only config can tell. */
  #changeIdIn(index: LogIndex, zone: ZoneEntry, version: number): string | null | undefined {
    if (version > zone.version) return null;
    const entry = version === zone.version ? zone : index.zoneVersion(zone.id, version);
    if (entry) return changeIdOf(entry);
    return this.#known?.index === index ? this.#known.changeId : undefined;
  }
}
