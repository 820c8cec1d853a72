import { isId } from '@tidemark/contracts';
import { type LogIndex, type Look, standingsOf, type ZoneEntry } from '@tidemark/core';
import { DnsError, normaliseZoneName } from '@tidemark/dns';
import {
  type Caller,
  type ConfigClient,
  callerIn,
  canSeeOrg,
  invalid,
  notFound,
  unknownToken,
} from '@tidemark/runtime';
import type { View } from '../view.ts';

export interface ZoneCall {
  caller: Caller;
  params: { org: string; zone: string };
  query: { version?: number; ignore_offline: boolean };
}

function zoneNamed(index: LogIndex, name: string): ZoneEntry | undefined {
  try {
    return index.zones.byKey(normaliseZoneName(name));
  } catch (error) {
    throw error instanceof DnsError ? invalid([{ field: 'zone', message: error.message }]) : error;
  }
}

/** One caller's question about one zone, which a wait or a stream asks again and again. */
export class Inquiry {
  readonly #view: View;
  readonly #call: ZoneCall;
  #zone: ZoneEntry;

  private constructor(view: View, call: ZoneCall, zone: ZoneEntry) {
    this.#view = view;
    this.#call = call;
    this.#zone = zone;
  }

  /** The view must be fresh. From here on the zone is followed by id, even if it is deleted. */
  static async open(view: View, config: ConfigClient, call: ZoneCall): Promise<Inquiry> {
    const { index } = view.evidence();
    const { params } = call;
    const orgReference = params.org.toLowerCase();
    const org = index.orgs.byId(orgReference) ?? index.orgs.byKey(orgReference);
    if (!org || !canSeeOrg(call.caller, org.id)) throw notFound('organisation', params.org);

    const id = params.zone.toLowerCase();
    const zone = isId(id)
      ? (index.latestZone(id) ?? (await config.deletedZone(id)))
      : zoneNamed(index, params.zone);
    if (zone?.orgId !== org.id) throw notFound('zone', params.zone);
    return new Inquiry(view, call, zone);
  }

  get showsNodeErrors(): boolean {
    return this.#call.caller.role === 'operator';
  }

  /** The zone as it is now. Throws if the token was deleted, or a restore took the zone away. */
  currentZone(index: LogIndex): ZoneEntry {
    if (!callerIn(index, this.#call.caller.tokenHash)) throw unknownToken();
    const latest = index.latestZone(this.#zone.id);
    if (!latest && !this.#zone.deleted) throw notFound('zone', this.#call.params.zone);
    this.#zone = latest ?? this.#zone;
    return this.#zone;
  }

  look(): Look {
    const evidence = this.#view.evidence();
    const zone = this.currentZone(evidence.index);
    const { version = zone.version, ignore_offline: ignoreOffline } = this.#call.query;
    const standings = standingsOf(evidence, zone);
    return { evidence, zone, standings, question: { version, ignoreOffline } };
  }
}
