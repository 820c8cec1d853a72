import type { Check, ZoneBody } from '@tidemark/contracts';
import { describeRcode, isLaterSerial, type Message, RCODE } from '@tidemark/dns';
import { askAllOverTcp, questionFor, WITH_SIGNATURES } from '@tidemark/dns-transport';
import { pause } from '@tidemark/timing';
import {
  type ApplyOutcome,
  type Batch,
  type CheckAnswer,
  type Drift,
  type EdgeDriver,
  type OnSerial,
  putOff,
  type Refusals,
  type Restore,
} from '../edges/driver.ts';
import { RoundRobin } from '../edges/round-robin.ts';
import {
  askForRecord,
  authoritativeSerial,
  hasSignature,
  NO_SIGNATURES,
  UNUSED_NAME,
} from '../edges/soa-probe.ts';
import type { Endpoint } from '../settings/endpoint.ts';
import { messageOf } from '../system/errors.ts';
import type { PublishedZone } from './published-zone.ts';
import type { Publisher } from './publisher.ts';
import { RemovedChildren } from './removed-children.ts';

const PROBE_TIMEOUT_MS = 5000;
/** How long a change may keep the next waiting. After that it is asked for again in the background. */
const PATIENCE_MS = 250;
const ASK_AGAIN_MS = { least: 2, most: 1000 };
/** A backlog puts off what would only slow the transfers: saving, and asking for unfetched zones. */
const BACKLOG_MS_PER_ZONE = 5;
const NOTIFY_AGAIN_MS = { least: 500, most: 30_000 };
const RENEW_CATALOG_MS = 6000;
/** More at once would only overflow the secondary's socket. */
const NOTIFICATIONS_PER_ROUND = 200;
/** A secondary that has many zones to fetch gets longer before one counts as refused. */
const GRACE_MS_PER_ZONE = 100;
const ZONES_PER_DRIFT_CHECK = 200;
/** SERVFAIL comes from a zone that has expired or not loaded, and that may come back. */
const RCODES_OF_ABSENCE: number[] = [RCODE.REFUSED, RCODE.NOTAUTH, RCODE.NOERROR, RCODE.NXDOMAIN];
const CATALOG_AWAITED =
  'the secondary has not fetched the catalog that drops the zone; if it uses none, set uses_catalog: false';
const HIDDEN = 'the secondary still has a removed zone that hides some of these names';

export interface SecondaryOptions {
  address: Endpoint;
  publisher: Publisher;
  notify(zoneName: string): void;
  onSerial: OnSerial;
  /** How long it may take over a zone. */
  timeoutMs: number;
  /** It may. Whether it does shows by its fetching the catalog. */
  usesCatalog: boolean;
}

/** A zone, or the removal of one, that the secondary has not been seen to have. */
interface Wait {
  zone: ZoneBody | null;
  sinceMs: number;
  askAtMs: number;
  /** Holds only until it fetches the zone. */
  backlogMs: number;
  notifyAtMs: number;
  /** Its last answer, in words. */
  problem: string;
  servedSerial: number | null;
  /** When the wait began. */
  catalogSerial: number;
  /** How long a removal may take before it gets a new catalog. */
  renewAfterMs: number;
}

/** The longer it has taken, the less often. */
function nextTimeMs(waitedMs: number, { least, most }: typeof ASK_AGAIN_MS): number {
  return performance.now() + Math.min(Math.max(waitedMs / 8, least), most);
}

function describeProblem(
  response: Message,
  served: number | null,
  published: PublishedZone | undefined,
): string {
  const other =
    response.rcode === RCODE.NOERROR ? 'without the zone' : describeRcode(response.rcode);
  const answer = `the secondary answers ${served === null ? other : `with serial ${served}`}`;
  return published
    ? `${answer}, and should have serial ${published.state.serial}`
    : `${answer}, and should have dropped the zone`;
}

/** A stock server that fetches its zones from the agent. Only its own answers confirm anything. */
export class SecondaryDriver implements EdgeDriver {
  readonly supervised = false;
  readonly appliesInBackground = true;
  readonly #options: SecondaryOptions;
  readonly #publisher: Publisher;
  readonly #waits = new Map<string, Wait>();
  readonly #confirmedSerials = new Map<string, number>();
  readonly #driftSample = new RoundRobin(this.#confirmedSerials);
  #notifyCatalogAtMs = 0;
  #hasUnsavedSerials = false;
  #saveAtMs = 0;

  constructor(options: SecondaryOptions) {
    this.#options = options;
    this.#publisher = options.publisher;
  }

  async rescan(): Promise<string[]> {
    this.#waits.clear();
    return this.#publisher.savedNames;
  }

  async check(zones: ZoneBody[]): Promise<Refusals> {
    const { catalogName } = this.#publisher;
    const clashes = zones.some(({ name }) => name === catalogName);
    return new Map(clashes ? [[catalogName, "the name is that of the node's catalog zone"]] : []);
  }

  async backUp(): Promise<Restore> {
    return async () => {};
  }

  async apply(given: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    const batch = new Map([...given].filter(([name]) => name !== this.#publisher.catalogName));
    const changed = this.#publish(
      new Map([...batch].filter(([name, zone]) => this.#waits.get(name)?.zone !== zone)),
    );
    const isUntold = (name: string): boolean => this.#waits.get(name)?.notifyAtMs === 0;
    const hasNews = changed.size > 0 || [...batch.keys()].some(isUntold);
    const untilMs = performance.now() + (hasNews ? PATIENCE_MS : 0);
    // With nothing to ask for, it must still be there.
    if (batch.size === 0) await this.#ask([], signal);

    let open = [...batch.keys()];
    for (;;) {
      this.#notifyDue(open);
      await this.#askDue(open, signal);
      open = open.filter((name) => this.#waits.has(name));
      if (open.length === 0 || performance.now() >= untilMs) return this.#outcomeFor(open);
      await pause(ASK_AGAIN_MS.least, signal);
      signal.throwIfAborted();
    }
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    await this.#saveIfDue();
    const sample = this.#driftSample.take(ZONES_PER_DRIFT_CHECK);
    const lost = await this.#findLost(sample, signal);
    if (lost.length === 0) return null;
    // What took one zone may have taken all.
    const zones = [
      ...new Set([...lost, ...(await this.#findLost(this.#confirmedSerials, signal))]),
    ];
    return { reason: 'the secondary no longer answers with the serial that it had', zones };
  }

  request(_zone: ZoneBody, check: Check): Promise<CheckAnswer | null> {
    return askForRecord(this.#options.address, check);
  }

  async stop(): Promise<void> {}

  detach(): void {}

  async #saveIfDue(): Promise<void> {
    if (!this.#hasUnsavedSerials || performance.now() < this.#saveAtMs) return;
    await this.#publisher.save();
    this.#hasUnsavedSerials = false;
    this.#saveAtMs = performance.now() + this.#waits.size * BACKLOG_MS_PER_ZONE;
  }

  async #findLost(serials: Map<string, number>, signal: AbortSignal): Promise<string[]> {
    const names = [...serials.keys()].filter((name) => !this.#waits.has(name));
    return [...(await this.#ask(names, signal))]
      .filter(
        ([name, response]) =>
          authoritativeSerial(response, name) !== serials.get(name) ||
          this.#lacksSignatures(name, response),
      )
      .map(([name]) => name);
  }

  #publish(batch: Batch): Set<string> {
    const changed = new Set(this.#publisher.publish(batch));
    const nowMs = performance.now();
    for (const [name, zone] of batch) {
      if (zone) this.#options.onSerial(zone, this.#publisher.zones.get(name)?.state.serial ?? null);
      else this.#confirmedSerials.delete(name);
      const wait = this.#waits.get(name);
      if (wait) wait.zone = zone;
      if (wait && !changed.has(name)) continue;
      // One that has not changed is only asked for, unless that shows it to be missing.
      const notifyAtMs = changed.has(name) ? 0 : nowMs + NOTIFY_AGAIN_MS.least;
      this.#waits.set(name, {
        zone,
        sinceMs: nowMs,
        askAtMs: 0,
        backlogMs: 0,
        notifyAtMs,
        renewAfterMs: RENEW_CATALOG_MS,
        problem: '',
        servedSerial: null,
        catalogSerial: this.#publisher.catalog?.state.serial ?? 0,
      });
    }
    if (changed.has(this.#publisher.catalogName)) this.#notifyCatalog();
    this.#hasUnsavedSerials ||= changed.size > 0;
    return changed;
  }

  #notifyCatalog(): void {
    this.#notifyCatalogAtMs = performance.now() + 2 * NOTIFY_AGAIN_MS.least;
    this.#options.notify(this.#publisher.catalogName);
  }

  #notifyDue(names: string[]): void {
    const nowMs = performance.now();
    const dueAtMs = (name: string): number => this.#waits.get(name)?.notifyAtMs ?? 0;
    const due = names
      .filter((name) => dueAtMs(name) <= nowMs)
      .sort((a, b) => dueAtMs(a) - dueAtMs(b));
    for (const name of due.slice(0, NOTIFICATIONS_PER_ROUND)) {
      const wait = this.#waits.get(name);
      if (wait) wait.notifyAtMs = nextTimeMs(nowMs - wait.sinceMs, NOTIFY_AGAIN_MS);
      if (this.#publisher.zones.has(name)) this.#options.notify(name);
    }
    const mayLackCatalog = due.some(
      (name) =>
        this.#waits.get(name)?.problem &&
        (this.#waits.get(name)?.servedSerial === null || !this.#publisher.zones.has(name)),
    );
    if (!mayLackCatalog || nowMs < this.#notifyCatalogAtMs) return;
    // Servers answer no query for their catalog. If it has not fetched ours, it may hold a higher serial.
    const isUnfetched = !this.#publisher.catalog?.state.isTransferred;
    if (isUnfetched || this.#isRemovalStuck(due)) this.#publisher.renewCatalog();
    this.#notifyCatalog();
  }

  /** PowerDNS keeps a catalog's serial even if it failed to drop a member, so only a new one has it try again. */
  #isRemovalStuck(names: string[]): boolean {
    if (!this.#options.usesCatalog) return false;
    const nowMs = performance.now();
    const removals = names
      .flatMap((name) => this.#waits.get(name) ?? [])
      .filter(({ zone }) => !zone);
    const stuck = removals.filter(({ sinceMs, renewAfterMs }) => nowMs - sinceMs >= renewAfterMs);
    for (const wait of stuck) wait.renewAfterMs = 2 * (nowMs - wait.sinceMs);
    return stuck.length > 0;
  }

  async #askDue(names: string[], signal: AbortSignal): Promise<void> {
    const nowMs = performance.now();
    const due = names.filter((name) => this.#askAtMs(name) <= nowMs);
    if (due.length === 0) return;
    const removals = [...this.#waits].filter(([, { zone }]) => zone === null);
    const removed = new RemovedChildren(removals.map(([name]) => name));
    for (const [name, response] of await this.#ask(due, signal)) {
      const wait = this.#waits.get(name);
      const served = authoritativeSerial(response, name);
      const problem = wait && this.#problemWith(name, wait, response, removed);
      if (!problem) {
        this.#noteTaken(name, served);
        continue;
      }
      wait.problem = problem;
      wait.servedSerial = served;
      wait.askAtMs = nextTimeMs(nowMs - wait.sinceMs, ASK_AGAIN_MS);
      wait.backlogMs = this.#waits.size * BACKLOG_MS_PER_ZONE;
      if (problem !== HIDDEN) this.#raiseIfNotAhead(name, wait);
    }
  }

  /** Null if the answer ends the wait. */
  #problemWith(
    name: string,
    wait: Wait,
    response: Message,
    removed: RemovedChildren,
  ): string | null {
    const published = this.#publisher.zones.get(name);
    const served = authoritativeSerial(response, name);
    if (served === published?.state.serial && this.#lacksSignatures(name, response))
      return NO_SIGNATURES;
    if (published?.confirm(served))
      return wait.zone && removed.hideNamesOf(wait.zone) ? HIDDEN : null;
    const isAbsent = !published && served === null && RCODES_OF_ABSENCE.includes(response.rcode);
    if (!isAbsent) return describeProblem(response, served, published);
    // While its catalog lists the zone, it may only be starting, or about to load it.
    const isListed =
      this.#options.usesCatalog && this.#publisher.isCatalogAwaited(wait.catalogSerial);
    return isListed ? CATALOG_AWAITED : null;
  }

  #lacksSignatures(name: string, response: Message): boolean {
    return this.#publisher.zones.get(name)?.isSigned === true && !hasSignature(response);
  }

  #raiseIfNotAhead(name: string, wait: Wait): void {
    const { zone, servedSerial: served } = wait;
    const published = this.#publisher.zones.get(name);
    if (!zone || !published || served === null) return;
    const needed = !isLaterSerial(published.state.serial, served) && published.raiseAbove(served);
    if (!needed) return;
    this.#options.onSerial(zone, needed);
    if (published.state.serial === needed) wait.notifyAtMs = 0;
  }

  #askAtMs(name: string): number {
    const { askAtMs = 0, backlogMs = 0 } = this.#waits.get(name) ?? {};
    const isUnfetched = this.#publisher.zones.get(name)?.state.isTransferred === false;
    return isUnfetched ? askAtMs + backlogMs : askAtMs;
  }

  #noteTaken(name: string, serial: number | null): void {
    this.#waits.delete(name);
    if (serial === null) this.#publisher.forget(name);
    else this.#confirmedSerials.set(name, serial);
    this.#hasUnsavedSerials = true;
  }

  #outcomeFor(open: string[]): ApplyOutcome {
    const limitMs = this.#options.timeoutMs + this.#waits.size * GRACE_MS_PER_ZONE;
    const refused: Refusals = new Map();
    const unchanged = new Set<string>();
    for (const name of open) {
      const { sinceMs = 0, problem = '', servedSerial } = this.#waits.get(name) ?? {};
      refused.set(
        name,
        performance.now() - sinceMs < limitMs ? putOff(problem) : `${problem}; its log says why`,
      );
      if (servedSerial === this.#confirmedSerials.get(name)) unchanged.add(name);
    }
    return { kind: 'applied', refused, unchanged };
  }

  /** Its answer to each zone's SOA. Throws if it does not answer, even with no zone to ask for. */
  async #ask(names: string[], signal: AbortSignal): Promise<Map<string, Message>> {
    const questions = (names.length > 0 ? names : [UNUSED_NAME]).map((name) =>
      questionFor(name, 'SOA'),
    );
    const answers = await askAllOverTcp(
      this.#options.address,
      questions,
      PROBE_TIMEOUT_MS,
      signal,
      WITH_SIGNATURES,
    ).catch((error) => {
      throw new Error(`the secondary does not answer: ${messageOf(error)}`);
    });
    return new Map(
      names.length > 0 ? [...answers].map(([{ name }, response]) => [name, response]) : [],
    );
  }
}
