import { Group } from '@mantine/core';
import { LIMITS } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { Pill } from '../nodes/status.tsx';
import { Facts } from '../ui/facts.tsx';
import { Tags } from '../ui/tags.tsx';
import { Time } from '../ui/time.tsx';
import { spellDomain, UserLine, UserText } from '../ui/user-text.tsx';
import { EXPIRY_ACCENTS } from './expiry-warning.tsx';
import type { WatchedCertificate } from './watch-certificate.ts';

export function Details(watched: WatchedCertificate): ReactNode {
  const { tls, uncovered_hosts, left_out } = watched.status;
  const facts: Record<string, ReactNode> = {
    Mode: tls === 'auto' ? 'auto: ordered and renewed by Tidemark' : 'custom: not renewed',
    'Force HTTPS': watched.forceHttps ? 'yes' : 'no',
    ...certificateFacts(watched),
    'Hosts without HTTPS': (
      <>
        <Tags names={uncovered_hosts} />
        {uncovered_hosts.length === LIMITS.namesPerOrder && ' There may be more.'}
      </>
    ),
  };
  if (left_out.length > 0) {
    const lines = left_out.map(({ name, reason }) => `${spellDomain(name)}: ${reason}`);
    facts['Left out'] = <UserText text={lines.join('\n')} />;
  }
  return <Facts facts={facts} />;
}

function certificateFacts({ status, expiry }: WatchedCertificate): Record<string, ReactNode> {
  const { certificate } = status;
  if (certificate === null || expiry === null) return { Certificate: 'none yet' };
  return {
    Names: <Tags names={[...new Set(certificate.names)]} />,
    Issuer: <UserLine text={certificate.issuer || 'not named'} />,
    Expires: (
      <Group gap="xs">
        <Time at={certificate.not_after} withYear />
        <Pill {...EXPIRY_ACCENTS[expiry.state]} label={expiry.label} />
      </Group>
    ),
    'SHA-256 fingerprint': <code>{certificate.fingerprint}</code>,
  };
}
