import { listSome, PROXY_ONLY_CAPABILITY, TLS_SERVER_CAPABILITY } from '@tidemark/contracts';
import {
  blocksVerdict,
  changeIdOf,
  hasVersionAsked,
  mustServe,
  type StatusRow,
  statusRowsOf,
  versionInChangeId,
  waitOutcome,
  ZoneScan,
  type ZoneSnapshot,
} from '@tidemark/core';
import { type Answers, notFound, type PropagationQuestions, type Verdict } from '@tidemark/runtime';
import { alertsAnswer } from '../alerts/alerts-answer.ts';
import { listSickNodes } from '../alerts/sick-nodes.ts';
import { listZonesBehind, progressOf } from '../alerts/zone-progress.ts';
import type { View } from '../view.ts';

function whyBehind({ silent, rejection }: StatusRow): string {
  if (silent) return 'it is offline';
  return rejection && !rejection.pending
    ? `it rejects the zone: ${rejection.reason}`
    : 'it has not confirmed';
}

function servesDns(row: StatusRow): boolean {
  return mustServe(row) && !row.record?.report.capabilities?.includes(PROXY_ONLY_CAPABILITY);
}

function describeBehind(rows: StatusRow[]): string {
  return listSome(rows.map((row) => `${row.node.name} (${whyBehind(row)})`));
}

/** What config needs to know of the nodes. Each answer is from a fresh view, as a caller's is. */
export function answersForConfig(view: View): Answers<PropagationQuestions> {
  async function snapshotOf(zoneId: string): Promise<Omit<ZoneSnapshot, 'question'>> {
    await view.refresh();
    const evidence = view.evidence();
    const zone = evidence.index.latestZone(zoneId);
    if (!zone) throw notFound('zone', zoneId);
    return { evidence, zone, rows: statusRowsOf(evidence, zone) };
  }

  return {
    async verdict({ zoneId, changeId, ignoreOffline }) {
      const { evidence, zone, rows } = await snapshotOf(zoneId);
      const version = versionInChangeId(changeId) ?? 0;
      const entry = version === zone.version ? zone : evidence.index.zoneVersion(zoneId, version);
      const question = {
        version,
        ignoreOffline,
        isChangeLost: !entry || changeIdOf(entry) !== changeId,
      };
      const verdict: Verdict = {
        outcome: waitOutcome({ evidence, zone, rows, question }),
        confirmed: rows.filter((row) => servesDns(row) && hasVersionAsked(row, question)).length,
        behind: describeBehind(rows.filter((row) => blocksVerdict(zone, row, question))),
      };
      return JSON.stringify(verdict);
    },

    async 'certificate-nodes'({ zoneId, version }) {
      const { rows } = await snapshotOf(zoneId);
      const nodes = rows.filter(mustServe).flatMap((row) => {
        const capabilities = row.record?.report.capabilities ?? [];
        const isServer = capabilities.includes(TLS_SERVER_CAPABILITY);
        if (!isServer && capabilities.includes('tls')) return [];
        // By number alone, since no rollback takes a certificate away.
        const isServing = isServer && !row.silent && (row.appliedVersion ?? 0) >= version;
        return { name: row.node.name, problem: isServing ? null : whyBehind(row) };
      });
      return JSON.stringify(nodes);
    },

    async 'zones-behind'(request) {
      await view.refresh();
      return JSON.stringify(listZonesBehind(view.evidence(), request));
    },

    async 'zone-progress'({ zoneIds }) {
      await view.refresh();
      const evidence = view.evidence();
      const scan = new ZoneScan(evidence);
      const zones = zoneIds.map((id) => evidence.index.zones.byId(id));
      return JSON.stringify(zones.map((zone) => (zone ? progressOf(evidence, scan, zone) : null)));
    },

    async 'sick-nodes'(request) {
      await view.refresh();
      return JSON.stringify(listSickNodes(view.evidence(), request));
    },

    async alerts(request) {
      await view.refresh();
      return JSON.stringify(alertsAnswer(view.evidence(), request));
    },

    async capabilities({ nodeId }) {
      await view.refresh();
      return JSON.stringify(view.evidence().reports.of(nodeId)?.report.capabilities ?? []);
    },
  };
}
