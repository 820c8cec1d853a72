import { versionsIn } from '../edits.ts';
import type { Contents, History, Period } from '../history.ts';
import { LAGGING_AFTER_MS } from '../timing.ts';
import { isResync, withPeriods } from './events.ts';
import { NodeFacts } from './node-facts.ts';
import { type Finding, Truth } from './truth.ts';

function hasVersions(contents: Contents, due: Contents): boolean {
  const zoneIds = Object.keys({ ...contents, ...due });
  return zoneIds.every((zoneId) => versionsIn(contents[zoneId]).includes(due[zoneId]));
}

/** `synced` is said only of a node that has its whole configuration, or has kept up for long. */
export function falseSyncs(history: History): Finding[] {
  const truth = new Truth(history);
  const events = withPeriods(history.events);

  return history.nodes.flatMap((node) => {
    const facts = new NodeFacts(node, history);

    function isSynced(period: Period, mayHaveKeptUp: boolean): boolean {
      // A node that keeps up may lack whatever is younger than the threshold.
      const fromMs = period.fromMs - (mayHaveKeptUp ? LAGGING_AFTER_MS : 0);
      const states = truth.statesDuring({ fromMs, untilMs: period.untilMs });
      const pools = new Set(states.map((state) => state.poolOf(node.id)));
      // A move starts its lag afresh, however old its configuration is.
      if (mayHaveKeptUp && pools.size > 1) return true;
      const reported = facts.configurationsDuring(period);
      return states.some((state) => {
        const due = state.configurationOf(node.id);
        return reported.some(({ contents }) => hasVersions(contents, due));
      });
    }

    const findings: Finding[] = [];
    // Keeping up is counted from the node's last event, which a `resync` leaves unknown.
    let lastEventAtMs = Number.NEGATIVE_INFINITY;
    for (const event of events) {
      const { body } = event;
      if (isResync(event)) lastEventAtMs = Number.NEGATIVE_INFINITY;
      if (!('node_id' in body) || body.node_id !== node.id) continue;
      const atMs = Date.parse(body.at);
      const mayHaveKeptUp = atMs - lastEventAtMs >= LAGGING_AFTER_MS;
      lastEventAtMs = atMs;
      if (body.event !== 'synced' || isSynced(event, mayHaveKeptUp)) continue;
      const detail = `event ${body.id} calls ${node.name} synced, but it was behind`;
      findings.push({ atMs: event.untilMs, detail });
    }
    return findings;
  });
}
