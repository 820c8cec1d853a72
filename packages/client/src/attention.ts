import type { Attention } from '@tidemark/contracts';

export const NOTHING_TO_ATTEND =
  'No zone is stuck, no rollout is active, no node is sick and no certificate or signature is expiring.';

export const ATTENTION_UNKNOWN = 'Not known: the propagation service does not answer.';

export interface AttentionLine {
  kind: 'zone' | 'rollout' | 'node' | 'certificate' | 'signatures';
  subject: string;
  /** Written by users, nodes and CAs. */
  detail: string;
}

function describeCertificateTrouble({
  not_after,
  error,
}: Attention['certificates']['items'][number]): string {
  return [not_after && `valid until ${not_after}`, error && `cannot be had: ${error}`]
    .filter(Boolean)
    .join('; ');
}

/** One line for each thing, and one for each list that may go on. */
export function attentionLines({
  is_partial,
  zones,
  rollouts,
  nodes,
  certificates,
  signatures,
}: Attention): AttentionLine[] {
  function linesOf<Item>(
    kind: AttentionLine['kind'],
    { items, more }: { items: Item[]; more: boolean },
    describe: (item: Item) => [subject: string, detail: string],
  ): AttentionLine[] {
    const rows = items.map(describe);
    const isUnknown = is_partial && (kind === 'zone' || kind === 'node');
    if (more) rows.push(['…', isUnknown ? ATTENTION_UNKNOWN : 'there may be more']);
    return rows.map(([subject, detail]) => ({ kind, subject, detail }));
  }
  return [
    ...linesOf('zone', zones, ({ zone, org, why }) => [`${zone} (${org})`, `stuck: ${why}`]),
    ...linesOf('rollout', rollouts, ({ zone, org, state, why }) => [
      `${zone} (${org})`,
      why ? `${state}: ${why}` : state,
    ]),
    ...linesOf('node', nodes, ({ name, pool, why }) => [`${name} (${pool})`, why]),
    ...linesOf('certificate', certificates, (each) => [
      `${each.zone} (${each.org})`,
      describeCertificateTrouble(each),
    ]),
    ...linesOf('signatures', signatures, ({ zone, org, expires_at, error }) => [
      `${zone} (${org})`,
      [expires_at && `Valid on every node until ${expires_at}.`, error].filter(Boolean).join(' '),
    ]),
  ];
}
