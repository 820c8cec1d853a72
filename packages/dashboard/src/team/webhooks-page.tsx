import type { Delivery, Webhook } from '@tidemark/contracts';
import { Webhook as WebhookIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { SendFailure } from '../changes/send-failure.tsx';
import { useSend } from '../changes/use-send.ts';
import { LiveView } from '../live/live-view.tsx';
import { useAnswer } from '../live/use-polled.ts';
import { Pill, type StatusStyle } from '../nodes/status.tsx';
import type { OrgScope } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { FAILURE, PENDING, SUCCESS } from '../ui/accent.ts';
import { SmallButton } from '../ui/controls.tsx';
import { Aside, Section, Spread } from '../ui/section.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { PlainTable } from '../ui/table.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';

const DELIVERIES_SHOWN = 10;

const STATE_STYLES: Record<Delivery['state'], StatusStyle> = {
  delivered: { ...SUCCESS, label: 'Delivered' },
  pending: { ...PENDING, label: 'Pending' },
  failed: { ...FAILURE, label: 'Failed' },
};

const COLUMNS: Column<Delivery>[] = [
  { label: 'Time', width: '172px', render: ({ created_at }) => <Time at={created_at} /> },
  { label: 'Status', width: '132px', render: ({ state }) => <Pill {...STATE_STYLES[state]} /> },
  { label: 'Message', isWide: true, render: ({ text }) => <UserText text={text} /> },
  {
    label: 'Answer',
    width: '24%',
    isWide: true,
    render: ({ error, status }) => <UserText text={error ?? String(status ?? 'none yet')} />,
  },
];

export function WebhooksPage({ org }: OrgScope): ReactNode {
  const live = useAnswer(org ? 'listOrgWebhooks' : 'listWebhooks', { params: { org: org ?? '' } });
  return (
    <>
      <PageHeading
        title="Webhooks"
        subject={org}
        description={`Those of ${org ?? 'the operator'}, with their latest messages.`}
      />
      <LiveView live={live}>
        {({ items }) =>
          items.length > 0 ? (
            items.map((webhook) => <Deliveries key={webhook.id} {...webhook} />)
          ) : (
            <Notice icon={WebhookIcon} title="There are no webhooks yet">
              Make one with <code>tidemark ctl webhooks create</code>.
            </Notice>
          )
        }
      </LiveView>
    </>
  );
}

function Deliveries({ id, org_id, origin, format, events }: Webhook): ReactNode {
  const { client, mayWrite } = useSession();
  const params = { org: org_id ?? '', webhook: id };
  const query = { limit: DELIVERIES_SHOWN };
  const live = useAnswer(org_id ? 'listOrgDeliveries' : 'listDeliveries', { params, query });
  const test = useSend<void, unknown>(() =>
    client.call(org_id ? 'testOrgWebhook' : 'testWebhook', { params }),
  );
  return (
    <Section title={`${origin} (${format}, ${id.slice(0, 8)})`}>
      <Spread>
        <Tags names={events} />
        {mayWrite && (
          <SmallButton loading={test.isSending} onClick={() => test.send()}>
            Send a test
          </SmallButton>
        )}
      </Spread>
      <SendFailure sending={test} act="send a test" />
      <LiveView live={live}>
        {({ items }) =>
          items.length > 0 ? (
            <PlainTable
              label="Messages"
              columns={COLUMNS}
              rows={items}
              keyOf={(delivery) => delivery.id}
            />
          ) : (
            <Aside>No messages in the last 7 days.</Aside>
          )
        }
      </LiveView>
    </Section>
  );
}
