import { Checkbox, NativeSelect, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { TidemarkClient } from '@tidemark/client';
import type { IssuedToken } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { SecretDialog } from '../changes/send-dialog.tsx';
import type { OrgScope } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { DurationInput, readDurationMs } from '../ui/duration-input.tsx';
import { formatTime } from '../ui/format.ts';

const ORG_ROLES = [
  { value: 'read', label: 'read: sees the organisation' },
  { value: 'write', label: 'write: also changes it' },
];
const FLEET_ROLES = [
  { value: 'read', label: 'read: sees every organisation and the fleet' },
  { value: 'operator', label: 'operator: also changes everything' },
  { value: 'join', label: 'join: adds nodes to a pool' },
];

function readList(text: string): string[] | undefined {
  return text.match(/[^\s,]+/g) ?? undefined;
}

export function TokenDialog({ org, onClose }: OrgScope & { onClose(): void }): ReactNode {
  const { identity } = useSession();
  const [name, setName] = useInputState('');
  const [role, setRole] = useInputState('read');
  const [pool, setPool] = useInputState('');
  const [zones, setZones] = useInputState(identity.zones?.join(', ') ?? '');
  const [records, setRecords] = useInputState('');
  const [signing, setSigning] = useInputState(false);
  const [lifetime, setLifetime] = useInputState('');
  const expires_in = lifetime.trim() || undefined;
  const latest = identity.org && identity.expires_at;

  function issue(client: TidemarkClient): Promise<IssuedToken> {
    const body = { name, expires_in };
    if (org) {
      const limits = {
        zones: readList(zones),
        records: role === 'write' ? readList(records) : undefined,
      };
      const rights = { role: role === 'write' ? 'write' : 'read', signing } as const;
      return client.call('createOrgToken', {
        params: { org },
        body: { ...body, ...rights, ...limits },
      });
    }
    if (role === 'join')
      return client.call('createJoinToken', { body: { name, pool, expires_in: lifetime } });
    if (role === 'operator') return client.call('createOperatorToken', { body });
    return client.call('createReaderToken', { body: { ...body, role: 'read' } });
  }

  async function perform(
    client: TidemarkClient,
  ): Promise<Record<string, string | null | undefined>> {
    const { token, key_id, secret } = await issue(client);
    return { Token: token, 'Signing key id': key_id, 'Signing secret': secret };
  }

  return (
    <SecretDialog
      title="Create a token"
      verb="Create"
      act="create the token"
      perform={expires_in && !readDurationMs(expires_in) ? null : perform}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description="The history calls its changes by this"
        required
        data-autofocus
        value={name}
        onChange={setName}
      />
      <NativeSelect
        label="Role"
        description={!org && 'For one organisation’s, go to its own Tokens page'}
        data={org ? ORG_ROLES : FLEET_ROLES}
        value={role}
        onChange={setRole}
      />
      {role === 'join' && <TextInput label="Pool" required value={pool} onChange={setPool} />}
      {org && (
        <TextInput
          label="Only these zones (optional)"
          placeholder="example.com, example.org"
          value={zones}
          onChange={setZones}
        />
      )}
      {org && role === 'write' && (
        <TextInput
          label="Only these records (optional)"
          placeholder="_acme-challenge*/TXT"
          value={records}
          onChange={setRecords}
        />
      )}
      <DurationInput
        label={role === 'join' ? 'Expires in' : 'Expires in (optional)'}
        description={
          latest ? `With yours at the latest, at ${formatTime(latest)}` : 'Like 12h or 90d'
        }
        showsEnd
        required={role === 'join'}
        value={lifetime}
        onChange={setLifetime}
      />
      {org && (
        <Checkbox
          label="Also give it a key, for Route 53 and RFC 2136 clients"
          checked={signing}
          onChange={setSigning}
        />
      )}
    </SecretDialog>
  );
}
