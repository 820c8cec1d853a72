import { Button } from '@mantine/core';
import type { Issuance } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { SendFailure } from '../changes/send-failure.tsx';
import { useSend } from '../changes/use-send.ts';
import type { ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { Card } from '../ui/panel.tsx';
import { Spread } from '../ui/section.tsx';
import { IssuanceState } from './issuance-state.tsx';

export function IssuancePanel({
  issuance,
  ...params
}: ZoneRef & { issuance: Issuance }): ReactNode {
  const { client, mayConfigure } = useSession();
  const [renewed, setRenewed] = useState<{ answer: Issuance | null; shownBefore: Issuance }>();
  // Never repeated, since each order counts against the CA's rate limits.
  const renewal = useSend(
    async (shownBefore: Issuance) => {
      const status = await client.call('renewCertificate', { params, retries: 0 });
      setRenewed({ answer: status.issuance, shownBefore });
    },
    { describe: () => 'renew the certificate' },
  );
  // The answer is newer than the page until its next refresh, and disables the button meanwhile.
  const current = (renewed?.shownBefore === issuance && renewed.answer) || issuance;

  return (
    <Card aria-label="Issuance" gap="md">
      <Spread gap="md">
        <IssuanceState issuance={current} />
        {mayConfigure && (
          <Button
            variant="default"
            disabled={current.state === 'working'}
            loading={renewal.isSending}
            onClick={() => renewal.send(issuance)}
          >
            Renew now
          </Button>
        )}
      </Spread>
      {renewed?.answer?.state === 'failing' && current.state === 'failing' && (
        <p role="status">The renewal was requested. It waits for the next attempt.</p>
      )}
      <SendFailure sending={renewal} act="renew" />
    </Card>
  );
}
