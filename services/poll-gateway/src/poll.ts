import type { ServerResponse } from 'node:http';
import {
  DELTAS_CAPABILITY,
  DNSSEC_CAPABILITY,
  type PollRequest,
  SERIAL_CAPABILITY,
} from '@tidemark/contracts';
import {
  type Cursor,
  canResume,
  hasForeignTrial,
  isPaging,
  type NodeEntry,
  type Resume,
  unloggedRejections,
} from '@tidemark/core';
import type { OpenLimit } from '@tidemark/http';
import { capabilitiesTagOf, type ReportWriter } from '@tidemark/reports';
import type { LogFollower } from '@tidemark/rpc';
import { type Caller, type NatsLink, unavailable } from '@tidemark/runtime';
import type { Answer, Answers } from './answers.ts';
import { readCursors } from './cursors.ts';
import type { Declarations } from './declarations.ts';
import type { HeldPolls } from './held-polls.ts';
import type { NodeIdentity } from './node-identity.ts';
import { type Pacing, TICK_MS } from './pacing.ts';
import type { Plans } from './plans.ts';
import type { Rejections } from './rejections.ts';
import { hasOtherSubscriptions, type Subscriptions } from './subscriptions.ts';
import type { WafEventWriter } from './waf-events.ts';

/** A timer can fire early, and a node can be between two polls just as its drain ends. */
const DRAIN_END_MARGIN_MS = 1000;

export interface Gateway {
  nats: NatsLink;
  follower: LogFollower;
  identity: NodeIdentity;
  declarations: Declarations;
  rejections: Rejections;
  subscriptions: Subscriptions;
  reports: ReportWriter;
  plans: Plans;
  answers: Answers;
  heldPolls: HeldPolls;
  holdLimit: OpenLimit;
  pacing: Pacing;
  wafEvents: WafEventWriter;
  pollIntervalMs: number;
}

/** Records the node's report, and only then tells it what is new, waiting for news if it asks. */
export async function answerPoll(
  gateway: Gateway,
  caller: Caller,
  poll: PollRequest,
  response: ServerResponse,
): Promise<Answer> {
  const { follower, identity, heldPolls, pacing } = gateway;
  const cursors = readCursors(poll);
  const known = identity.active(caller) ?? (await identity.recheck(caller));
  const { id, pool } = known;
  // Before the report counts, so that it never stands for a zone that the node does not take.
  if (hasOtherSubscriptions(known, poll)) await gateway.subscriptions.log(known, poll);
  gateway.declarations.note(id, poll);
  await gateway.reports.record(id, poll);

  let { resume } = cursors;
  const capabilitiesTag = capabilitiesTagOf(poll);
  const usesSerials = poll.capabilities?.includes(SERIAL_CAPABILITY);
  const servesSignatures = usesSerials && poll.capabilities?.includes(DNSSEC_CAPABILITY);
  const takesDeltas = poll.capabilities?.includes(DELTAS_CAPABILITY) && !poll.whole_zones;
  const canGoOn = (node: NodeEntry): boolean =>
    resume !== null &&
    canResume(follower.index, { node, capabilitiesTag }, resume) &&
    !(resume === cursors.applied && hasForeignTrial(follower.index, node, resume, poll.trials));
  let holdMs = Math.min((poll.wait ?? 0) * 1000, gateway.pollIntervalMs);
  if (holdMs >= TICK_MS && isPaced(gateway, pool, resume)) {
    await gateway.holdLimit.during(id, () => pacing.of(pool).nextTick());
    holdMs -= TICK_MS;
  }
  for (;;) {
    let node = identity.active(caller);
    if (!node || !follower.isFresh || !canGoOn(node)) {
      // A cursor that we do not know may only be ahead of us, and a reset from a stale index
      // would take the node backwards.
      node = await identity.recheck(caller);
      if (!canGoOn(node)) resume = null;
    }

    // No `await` between planning and holding, or a change could slip in unnoticed.
    const deltasFrom = takesDeltas ? lastComplete(follower, resume, cursors.applied) : undefined;
    const recipient = { node, capabilitiesTag, usesSerials, servesSignatures, deltasFrom };
    const page = gateway.plans.for(follower.index, recipient, resume);
    const rejected = unloggedRejections(follower.index, node, poll, cursors.applied, page.zones);
    const logging = gateway.rejections.log(rejected);
    if (page.isNews) await logging;
    else logging?.catch(() => {});
    holdMs = Math.min(holdMs, timeToTellOfDrainEnd(node));
    if (!page.isNews && holdMs > 0) {
      const heldAtMs = performance.now();
      const held = node;
      const end = await gateway.holdLimit.during(id, () => heldPolls.hold(held, holdMs, response));
      holdMs = end === 'over' ? 0 : holdMs - (performance.now() - heldAtMs);
      continue;
    }

    const answer = await gateway.answers.for(page);
    if (answer && page.isNews && poll.wait) gateway.reports.expectPoll();
    if (answer) return answer;
    // The page's versions were undone by a restore or, for an old listing, pruned.
    if (!isPaging(resume)) throw unavailable('The gateway is catching up; poll again.');
    resume = null;
  }
}

/** The last whole configuration that the node received. A page cursor does not say which that was. */
function lastComplete(
  { index }: LogFollower,
  resume: Resume | null,
  applied: Cursor | null,
): Cursor | undefined {
  if (!isPaging(resume)) return resume ?? undefined;
  return applied && index.knows(applied) ? applied : undefined;
}

/** A drain ends with no entry, so a held poll is answered when its time is up. */
function timeToTellOfDrainEnd({ drain }: NodeEntry): number {
  const leftMs = drain ? drain.untilMs + DRAIN_END_MARGIN_MS - Date.now() : 0;
  return leftMs > 0 ? leftMs : Number.POSITIVE_INFINITY;
}

/** The pool is in a burst, and changed again while the node was busy with its last answer. */
function isPaced({ follower, pacing }: Gateway, pool: string, resume: Resume | null): boolean {
  if (resume === null || isPaging(resume)) return false;
  const { revision } = resume;
  return (
    pacing.of(pool).holdsBack(revision) && follower.index.poolLog(pool).countAfter(revision) > 0
  );
}
