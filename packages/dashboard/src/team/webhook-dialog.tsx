import { Checkbox, Group, NativeSelect, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { TidemarkClient } from '@tidemark/client';
import { ORG_WEBHOOK_EVENTS, WebhookEvent, WebhookFormat } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { SecretDialog } from '../changes/send-dialog.tsx';
import type { OrgScope } from '../paths.ts';

export function WebhookDialog({ org, onClose }: OrgScope & { onClose(): void }): ReactNode {
  const offered = org ? [...ORG_WEBHOOK_EVENTS] : WebhookEvent.options;
  const [url, setUrl] = useInputState('');
  const [format, setFormat] = useInputState('json');
  const [chosen, setChosen] = useState<string[]>(offered);

  async function create(client: TidemarkClient): Promise<Record<string, string>> {
    const events = offered.filter((event) => chosen.includes(event));
    const body = { url: url.trim(), events, format: WebhookFormat.parse(format) };
    const { secret } = await client.call(org ? 'createOrgWebhook' : 'createWebhook', {
      params: { org: org ?? '' },
      body,
    });
    return { 'Signing secret': secret };
  }

  return (
    <SecretDialog
      title="Create a webhook"
      verb="Create"
      act="create the webhook"
      perform={chosen.length > 0 ? create : null}
      onClose={onClose}
    >
      <TextInput
        label="URL"
        type="url"
        required
        data-autofocus
        autoComplete="off"
        value={url}
        onChange={setUrl}
      />
      <NativeSelect
        label="Format"
        data={WebhookFormat.options}
        value={format}
        onChange={setFormat}
      />
      <Checkbox.Group label="Events" value={chosen} onChange={setChosen}>
        <Group mt={6} gap="xs">
          {offered.map((event) => (
            <Checkbox key={event} value={event} label={event} w={170} />
          ))}
        </Group>
      </Checkbox.Group>
    </SecretDialog>
  );
}
