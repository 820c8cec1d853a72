import type { Attention, ZoneOwner } from '@tidemark/contracts';
import { NodeLink, TextWithNodes } from '../nodes/node-link.tsx';
import { Pill } from '../nodes/status.tsx';
import { rolloutPath, type ZoneRef, zonePath } from '../paths.ts';
import { STATE_STYLES } from '../rollouts/styles.ts';
import type { Column } from '../ui/table.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { orgColumn, ZoneLink } from '../ui/zone-name.tsx';

type Item<List extends Exclude<keyof Attention, 'is_partial'>> = Attention[List]['items'][number];

function ownerColumns<Row extends ZoneOwner>(
  pathOf: (row: Row & ZoneRef) => string,
): Column<Row>[] {
  return [
    {
      label: 'Zone',
      width: '26%',
      render: (row) => <ZoneLink name={row.zone} href={pathOf(row)} />,
    },
    orgColumn('16%'),
  ];
}

export const ZONE_COLUMNS: Column<Item<'zones'>>[] = [
  ...ownerColumns<Item<'zones'>>((row) => zonePath(row)),
  {
    label: 'Waiting for',
    isWide: true,
    render: ({ why, nodes }) => <TextWithNodes text={why} names={nodes} />,
  },
];

export const NODE_COLUMNS: Column<Item<'nodes'>>[] = [
  { label: 'Node', width: '26%', render: ({ name }) => <NodeLink name={name} /> },
  { label: 'Pool', width: '16%', render: ({ pool }) => pool },
  { label: 'Problem', isWide: true, render: ({ why }) => <UserText text={why} /> },
];

export const ROLLOUT_COLUMNS: Column<Item<'rollouts'>>[] = [
  // By id, since an aborted rollout can outlive its zone.
  ...ownerColumns<Item<'rollouts'>>(({ org, zone_id, id }) =>
    rolloutPath({ org, zone: zone_id }, id),
  ),
  {
    label: 'State',
    isWide: true,
    render: ({ state, why }) => (
      <>
        <Pill {...STATE_STYLES[state]} /> <UserText text={why ?? ''} />
      </>
    ),
  },
  { label: 'Started', width: '184px', render: ({ created_at }) => <Time at={created_at} /> },
];

export const CERTIFICATE_COLUMNS: Column<Item<'certificates'>>[] = [
  ...ownerColumns<Item<'certificates'>>((row) => zonePath(row, 'tls')),
  {
    label: 'Problem',
    isWide: true,
    render: ({ error }) => <UserText text={error ?? 'It needs replacing.'} />,
  },
  { label: 'Valid until', width: '184px', render: (row) => <Time at={row.not_after} withYear /> },
];

export const SIGNATURE_COLUMNS: Column<Item<'signatures'>>[] = [
  ...ownerColumns<Item<'signatures'>>((row) => zonePath(row, 'dnssec')),
  {
    label: 'Problem',
    isWide: true,
    render: ({ error }) => <UserText text={error ?? 'Some node has not confirmed the new ones.'} />,
  },
  { label: 'Valid until', width: '184px', render: (row) => <Time at={row.expires_at} withYear /> },
];
