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
import type { Answers, PropagationQuestions, Verdict } from '@tidemark/rpc';
import { notFound } from '@tidemark/runtime';
import { alertsAnswer, awaitedAnswer } from '../alerts/alerts-answer.ts';
import { listSickNodes } from '../alerts/sick-nodes.ts';
import { listZonesBehind, progressOf } from '../alerts/zone-progress.ts';
import { nodesBySerial } from './serial-nodes.ts';
import { waitForVerdict } from './wait.ts';
import { type QueryParts, ZoneQuery } from './zone-query.ts';

/** Less than the second after which config asks another replica. */
const HOLD_MS = 700;

function toVerdict(snapshot: ZoneSnapshot): Verdict {
  const { zone, question } = snapshot;
  const verdict = judge(snapshot);
  const isDeletion = zone.deleted && question.version === zone.version;
  // A zone with no pools is propagated, and serves nothing.
  const isUnserved = verdict.reason === 'withdrawn' && !isDeletion;
  return {
    outcome: isUnserved ? 'no_nodes' : verdict.outcome,
    isServedAnywhere: verdict.rows.some(({ reason }) => reason === 'confirmed'),
    message: isUnserved ? 'The zone has no pools.' : withNodesBehind(verdict),
  };
}

/** What config needs to know of the nodes. Each answer is from a fresh view, as a caller's is. */
export function answersForConfig(parts: QueryParts): Answers<PropagationQuestions> {
  const { view } = parts;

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
      return toVerdict(snapshot);
    },

    async 'held-verdict'({ caller, zoneId, changeId }) {
      const query = {
        change_id: changeId,
        role: 'dns',
        ignore_offline: false,
        wait: HOLD_MS,
        until: 'outcome',
      } as const;
      const params = { org: caller.orgId ?? '', zone: zoneId };
      await view.refresh();
      const zoneQuery = await ZoneQuery.open(parts, { caller, params, query });
      return toVerdict(await waitForVerdict(view, zoneQuery, query, new AbortController().signal));
    },

    async 'certificate-nodes'({ zoneId, version }) {
      const snapshot = await snapshotOf(zoneId, { version, ignoreOffline: false, role: 'web' });
      return snapshot.rows.filter(mustServe).flatMap((row) => {
        const capabilities = row.record?.report.capabilities ?? [];
        const isServer = capabilities.includes(TLS_SERVER_CAPABILITY);
        if (!isServer && capabilities.includes('tls')) return [];
        // By number alone, since no rollback takes a certificate away.
        const isServing = isServer && !row.silent && (row.appliedVersion ?? 0) >= version;
        const isBefore = isServer && row.appliedVersion !== null && row.appliedVersion < version;
        const instead = isBefore
          ? `serves version ${row.appliedVersion}, from before this certificate, and `
          : '';
        const problem = isServing
          ? null
          : `it ${instead}${explainRow(snapshot, row, false).message}`;
        // As after a restart of its agent.
        const may_serve = isServer && !isServing && row.rejection?.serving_version === null;
        return { name: row.node.name, problem, ...(may_serve && { may_serve }) };
      });
    },

    async 'serial-nodes'({ zoneId, serial, skipsUnable = false }) {
      const snapshot = await snapshotOf(zoneId, { version: 0, ignoreOffline: false, role: 'dns' });
      return nodesBySerial(snapshot, serial, skipsUnable);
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
    awaited: async (versions) => awaitedAnswer(await freshEvidence(), versions),
    capabilities: async ({ nodeId }) =>
      (await freshEvidence()).reports.of(nodeId)?.report.capabilities ?? [],
  };
}
