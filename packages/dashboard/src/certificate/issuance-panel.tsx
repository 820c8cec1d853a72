import { Button, Group, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { Issuance } from '@tidemark/contracts';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { Banner } from '../ui/banner.tsx';
import { Panel } from '../ui/panel.tsx';
import { UserText } from '../ui/user-text.tsx';
import { IssuanceState } from './issuance-state.tsx';

export function IssuancePanel({
  issuance,
  ...params
}: ZoneRef & { issuance: Issuance }): ReactNode {
  const { client, identity } = useSession();
  const renewal = useMutation({
    // Never repeated, since each order counts against the CA's rate limits.
    mutationFn: async () => {
      const status = await client.call('renewCertificate', { params, retries: 0 });
      return { answer: status.issuance, shownBefore: issuance };
    },
  });
  // The answer is newer than the page until its next refresh, and disables the button meanwhile.
  const current = (renewal.data?.shownBefore === issuance && renewal.data.answer) || issuance;

  return (
    <Panel padded aria-label="Issuance">
      <Stack>
        <Group justify="space-between">
          <IssuanceState issuance={current} />
          {identity.role !== 'read' && (
            <Button
              variant="default"
              disabled={current.state === 'working'}
              loading={renewal.isPending}
              onClick={() => renewal.mutate()}
            >
              Renew now
            </Button>
          )}
        </Group>
        {renewal.data?.answer?.state === 'failing' && current.state === 'failing' && (
          <p role="status">The renewal was requested. It waits for the next attempt.</p>
        )}
        {renewal.error && (
          <Banner
            role="alert"
            accent={{ tone: 'bad', icon: CircleAlert }}
            title="The request to renew was not confirmed"
          >
            <UserText text={renewal.error.message} />
          </Banner>
        )}
      </Stack>
    </Panel>
  );
}
