import { TLS_SERVER_CAPABILITY } from '@tidemark/contracts';
import {
  changeIdOf,
  type Evidence,
  explainRow,
  judge,
  mustServe,
  type Question,
  statusRowsOf,
  versionInChangeId,
  withNodesBehind,
  ZoneScan,
  type ZoneSnapshot,
} from '@tidemark/core';
import type { Answers, PropagationQuestions } from '@tidemark/rpc';
import { notFound } from '@tidemark/runtime';
import { alertsAnswer } from '../alerts/alerts-answer.ts';
import { listSickNodes } from '../alerts/sick-nodes.ts';
import { listZonesBehind, progressOf } from '../alerts/zone-progress.ts';
import type { View } from '../view.ts';

/** What config needs to know of the nodes. Each answer is from a fresh view, as a caller's is. */
export function answersForConfig(view: View): Answers<PropagationQuestions> {
  async function freshEvidence(): Promise<Evidence> {
    await view.refresh();
    return view.evidence();
  }

  async function snapshotOf(zoneId: string, question: Question): Promise<ZoneSnapshot> {
    const evidence = await freshEvidence();
    const zone = evidence.index.latestZone(zoneId);
    if (!zone) throw notFound('zone', zoneId);
    return { evidence, zone, question, rows: statusRowsOf(evidence, zone, question) };
  }

  return {
    async verdict({ zoneId, changeId, ignoreOffline }) {
      const version = versionInChangeId(changeId) ?? 0;
      const snapshot = await snapshotOf(zoneId, { version, ignoreOffline, role: 'dns' });
      const entry = snapshot.evidence.index.zoneVersion(zoneId, version);
      snapshot.question.isChangeLost = !entry || changeIdOf(entry) !== changeId;
      const verdict = judge(snapshot);
      // A zone with no pools is propagated, and serves nothing.
      const isUnserved = verdict.reason === 'withdrawn';
      const isServedAnywhere = verdict.rows.some(({ reason }) => reason === 'confirmed');
      return {
        outcome: isUnserved ? 'no_nodes' : verdict.outcome,
        isServedAnywhere,
        message: isUnserved ? 'The zone has no pools.' : withNodesBehind(verdict),
      };
    },

    async 'certificate-nodes'({ zoneId, version }) {
      const snapshot = await snapshotOf(zoneId, { version, ignoreOffline: false, role: 'web' });
      return snapshot.rows.filter(mustServe).flatMap((row) => {
        const capabilities = row.record?.report.capabilities ?? [];
        const isServer = capabilities.includes(TLS_SERVER_CAPABILITY);
        if (!isServer && capabilities.includes('tls')) return [];
        // By number alone, since no rollback takes a certificate away.
        const isServing = isServer && !row.silent && (row.appliedVersion ?? 0) >= version;
        const problem = isServing ? null : `it ${explainRow(snapshot, row, false).message}`;
        return { name: row.node.name, problem };
      });
    },

    async 'zone-progress'({ zoneIds }) {
      const evidence = await freshEvidence();
      const scan = new ZoneScan(evidence);
      const zones = zoneIds.map((id) => evidence.index.zones.byId(id));
      return zones.map((zone) => (zone ? progressOf(scan, zone) : null));
    },

    'zones-behind': async (request) => listZonesBehind(await freshEvidence(), request),
    'sick-nodes': async (request) => listSickNodes(await freshEvidence(), request),
    alerts: async (request) => alertsAnswer(await freshEvidence(), request),
    capabilities: async ({ nodeId }) =>
      (await freshEvidence()).reports.of(nodeId)?.report.capabilities ?? [],
  };
}
