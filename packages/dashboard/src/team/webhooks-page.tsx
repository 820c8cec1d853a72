import { Group } from '@mantine/core';
import { type Delivery, LIMITS, type Webhook } from '@tidemark/contracts';
import { Webhook as WebhookIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { SendDialog } from '../changes/send-dialog.tsx';
import { SendFailure } from '../changes/send-failure.tsx';
import { useSend } from '../changes/use-send.ts';
import { LiveView } from '../live/live-view.tsx';
import { useAnswer, usePolled } from '../live/use-polled.ts';
import { Pill, type StatusStyle } from '../nodes/status.tsx';
import { type OrgScope, sectionPath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { FAILURE, PENDING, SUCCESS } from '../ui/accent.ts';
import { Banner } from '../ui/banner.tsx';
import { SmallButton, TextLink } from '../ui/controls.tsx';
import { DialogButton } from '../ui/dialog-button.tsx';
import { Aside, Section, Spread } from '../ui/section.tsx';
import { Notice } from '../ui/states.tsx';
import type { Column } from '../ui/table.tsx';
import { PlainTable } from '../ui/table.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { UserText } from '../ui/user-text.tsx';
import { WebhookDialog } from './webhook-dialog.tsx';

const DELIVERIES_SHOWN = 10;
const TEST_LIMIT_MS = 2 * LIMITS.webhookTimeoutSeconds * 1000;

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

const OTHERS_COLUMNS: Column<Webhook>[] = [
  {
    label: 'Organisation',
    width: '18%',
    render: ({ org }) => org && <TextLink href={sectionPath({ org }, 'webhooks')}>{org}</TextLink>,
  },
  {
    label: 'To',
    width: '28%',
    isWide: true,
    render: ({ origin, disabled_at }) => (
      <>
        {origin} {disabled_at && <Pill {...FAILURE} label="Disabled" />}
      </>
    ),
  },
  { label: 'Events', isWide: true, render: ({ events }) => <Tags names={events} /> },
];

export function WebhooksPage({ org }: OrgScope): ReactNode {
  const { mayWrite } = useSession();
  const [deleting, setDeleting] = useState<Webhook | null>(null);
  const live = usePolled([org], (client, attempt) =>
    org
      ? client.call('listOrgWebhooks', { params: { org }, ...attempt })
      : client.call('listWebhooks', { query: { all_orgs: true }, ...attempt }),
  );
  const description = org
    ? `Those of ${org}, with their latest messages.`
    : 'The operator’s, with their latest messages, and every organisation’s.';
  return (
    <>
      <PageHeading title="Webhooks" subject={org} description={description}>
        {mayWrite && (
          <DialogButton label="Create a webhook">
            {(close) => <WebhookDialog org={org} onClose={close} />}
          </DialogButton>
        )}
      </PageHeading>
      <LiveView live={live}>
        {({ items }) => {
          if (items.length === 0)
            return <Notice icon={WebhookIcon} title="There are no webhooks yet" />;
          const others = items.filter((webhook) => !org && webhook.org_id);
          const own = items.filter((webhook) => org || !webhook.org_id);
          return (
            <>
              {own.map((webhook) => (
                <Deliveries
                  key={webhook.id}
                  webhook={webhook}
                  onDelete={() => setDeleting(webhook)}
                />
              ))}
              {others.length > 0 && (
                <Section title="Organisations’ webhooks">
                  <PlainTable
                    label="Organisations’ webhooks"
                    columns={OTHERS_COLUMNS}
                    rows={others}
                    keyOf={({ id }) => id}
                  />
                </Section>
              )}
            </>
          );
        }}
      </LiveView>
      {deleting && <DeleteDialog webhook={deleting} onClose={() => setDeleting(null)} />}
    </>
  );
}

function DeleteDialog({ webhook, onClose }: { webhook: Webhook; onClose(): void }): ReactNode {
  const params = { org: webhook.org_id ?? '', webhook: webhook.id };
  return (
    <SendDialog
      title={`Delete the webhook to ${webhook.origin}?`}
      verb="Delete"
      act="delete the webhook"
      isDestructive
      perform={(client) =>
        client.call(webhook.org_id ? 'deleteOrgWebhook' : 'deleteWebhook', { params })
      }
      onClose={onClose}
    >
      <p>Messages that wait for it are not sent.</p>
    </SendDialog>
  );
}

function Deliveries({ webhook, onDelete }: { webhook: Webhook; onDelete(): void }): ReactNode {
  const { id, org_id, origin, format, events, disabled_at } = webhook;
  const { client, mayWrite } = useSession();
  const params = { org: org_id ?? '', webhook: id };
  const query = { limit: DELIVERIES_SHOWN };
  const live = useAnswer(org_id ? 'listOrgDeliveries' : 'listDeliveries', { params, query });
  const test = useSend<void, unknown>(() =>
    client.call(org_id ? 'testOrgWebhook' : 'testWebhook', { params, timeoutMs: TEST_LIMIT_MS }),
  );
  return (
    <Section title={`${origin} (${format}, ${id.slice(0, 8)})`}>
      {disabled_at && (
        <Banner title="It is disabled">
          Its receiver answered 410 at <Time at={disabled_at} />. A test that succeeds turns it on
          again.
        </Banner>
      )}
      <Spread>
        <Tags names={events} />
        {mayWrite && (
          <Group gap={6}>
            <SmallButton loading={test.isSending} onClick={() => test.send()}>
              Send a test
            </SmallButton>
            <SmallButton onClick={onDelete}>Delete</SmallButton>
          </Group>
        )}
      </Spread>
      <SendFailure sending={test} act="send a test" isDismissible />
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
