import { upperFirst } from '@mantine/hooks';
import { ATTENTION_UNKNOWN } from '@tidemark/client';
import { type Attention, count } from '@tidemark/contracts';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { LiveIndicator, LiveView } from '../live/live-view.tsx';
import { useAnswer } from '../live/use-polled.ts';
import { type OrgScope, sectionPath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { SUCCESS, WARNING } from '../ui/accent.ts';
import { Headline } from '../ui/headline.tsx';
import { Card } from '../ui/panel.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Aside, Section } from '../ui/section.tsx';
import { PlainTable, type TableProps } from '../ui/table.tsx';
import {
  CERTIFICATE_COLUMNS,
  NODE_COLUMNS,
  ROLLOUT_COLUMNS,
  SIGNATURE_COLUMNS,
  ZONE_COLUMNS,
} from './columns.tsx';

export function OverviewPage({ org }: OrgScope): ReactNode {
  const live = useAnswer(org ? 'getOrgAttention' : 'getAttention', { params: { org: org ?? '' } });
  return (
    <>
      <PageHeading
        title="Overview"
        subject={org}
        description={`What needs attention in ${org ?? 'every organisation'}.`}
      >
        <LiveIndicator live={live} />
        <ZoneSearch org={org} />
      </PageHeading>
      <LiveView live={live}>{(attention) => <Findings org={org} attention={attention} />}</LiveView>
    </>
  );
}

function ZoneSearch(scope: OrgScope): ReactNode {
  const [, navigate] = useLocation();
  const [search, setSearch] = useState('');
  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    navigate(`${sectionPath(scope, 'zones')}?${new URLSearchParams({ search })}`);
  }
  return (
    <form onSubmit={submit}>
      <SearchBox label="Find a zone" value={search} onChange={setSearch} />
    </form>
  );
}

function Findings({ org, attention }: OrgScope & { attention: Attention }): ReactNode {
  const { seesFleet } = useSession();
  const { is_partial, zones, rollouts, nodes, certificates, signatures } = attention;
  const lists = [nodes, zones, rollouts, certificates, signatures];
  if (lists.every(({ items, more }) => items.length === 0 && !more)) {
    return (
      <Card>
        <Headline accent={SUCCESS} title="Nothing needs attention">
          No zone is stuck, no rollout is active, no node is sick and no certificate or signature is
          expiring.
        </Headline>
      </Card>
    );
  }
  return (
    <>
      <Counts attention={attention} />
      {/* One node can be the cause of every stuck zone. */}
      <Finding
        title="Sick nodes"
        list={nodes}
        isUnknown={is_partial}
        pathOfAll={seesFleet ? '/fleet' : undefined}
        columns={NODE_COLUMNS}
        keyOf={(node) => node.node_id}
      />
      <Finding
        title="Stuck zones"
        list={zones}
        isUnknown={is_partial}
        pathOfAll={`${sectionPath({ org }, 'zones')}?stuck=true`}
        columns={ZONE_COLUMNS}
        keyOf={(zone) => zone.zone_id}
      />
      <Finding
        title="Active rollouts"
        list={rollouts}
        columns={ROLLOUT_COLUMNS}
        keyOf={({ id }) => id}
      />
      <Finding
        title="Expiring certificates"
        list={certificates}
        columns={CERTIFICATE_COLUMNS}
        keyOf={(certificate) => certificate.zone_id}
      />
      <Finding
        title="Signed zones at risk"
        list={signatures}
        columns={SIGNATURE_COLUMNS}
        keyOf={(zone) => zone.zone_id}
      />
    </>
  );
}

function Counts({ attention }: { attention: Attention }): ReactNode {
  const { is_partial, nodes, zones, rollouts, certificates, signatures } = attention;
  const lists = {
    'sick node': nodes,
    'stuck zone': zones,
    'active rollout': rollouts,
    'expiring certificate': certificates,
    'signed zone': signatures,
  };
  const counts = Object.entries(lists)
    .filter(([, { items }]) => items.length > 0)
    .map(
      ([noun, list]) =>
        `${list.more ? 'at least ' : ''}${count(list.items.length, noun)}${list === signatures ? ' at risk' : ''}`,
    );
  return (
    <Card aria-label="Summary">
      <Headline accent={WARNING} title={upperFirst(counts.join(', ')) || 'Not all is known'}>
        {is_partial ? ATTENTION_UNKNOWN : 'Each is listed below.'}
      </Headline>
    </Card>
  );
}

interface FindingProps<Row> extends Omit<TableProps<Row>, 'label'> {
  title: string;
  list: { items: Row[]; more: boolean };
  isUnknown?: boolean;
  pathOfAll?: string;
}

function Finding<Row>({
  title,
  list: { items, more },
  isUnknown,
  pathOfAll,
  ...table
}: FindingProps<Row>): ReactNode {
  return (
    <Section title={title}>
      {items.length > 0 && <PlainTable label={title} rows={items} {...table} />}
      {isUnknown && <Aside>{ATTENTION_UNKNOWN}</Aside>}
      {more && !isUnknown && (
        <Aside>
          There may be more than these. {pathOfAll && <Link href={pathOfAll}>See all</Link>}
        </Aside>
      )}
      {items.length === 0 && !more && <Aside>None.</Aside>}
    </Section>
  );
}
