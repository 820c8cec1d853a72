import { Checkbox, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { TidemarkClient } from '@tidemark/client';
import type { ChangeResult } from '@tidemark/contracts';
import { unicodeName } from '@tidemark/dns';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { useAnnounce } from '../changes/announcements.tsx';
import { EditDialog } from '../changes/edit-dialog.tsx';
import { SendDialog } from '../changes/send-dialog.tsx';
import { lastValueOf } from '../live/follow.ts';
import { useAnswer } from '../live/use-polled.ts';
import { type ZoneRef, zonePath } from '../paths.ts';
import { spellDomain } from '../ui/user-text.tsx';
import { PoolsField } from './pools-field.tsx';

const NameInput = TextInput.withProps({
  required: true,
  autoCapitalize: 'none',
  spellCheck: false,
  autoComplete: 'off',
});

interface ZoneDialogProps extends ZoneRef {
  /** `zone` may be its id. */
  name: string;
  onClose(): void;
}

/** Goes to the new zone, and shows what the server said of it. */
function useOpenNewZone(org: string): (result: ChangeResult) => void {
  const [, navigate] = useLocation();
  const announce = useAnnounce();
  return ({ zone, notices }) => {
    for (const text of notices) announce({ title: `About ${spellDomain(zone)}`, text });
    navigate(zonePath({ org, zone }));
  };
}

export function CreateZoneDialog({ org, onClose }: { org: string; onClose(): void }): ReactNode {
  const [name, setName] = useInputState('');
  const [isBundle, setBundle] = useInputState(false);
  const [chosen, setChosen] = useState<string[]>();
  const all = lastValueOf(useAnswer('listOrgPools', { params: { org } }))?.items;
  const served = all?.filter(({ nodes }) => nodes > 0) ?? [];
  const pools = chosen ?? (served.length === 1 ? served.map((pool) => pool.name) : []);
  const body = { name: name.trim(), kind: isBundle ? 'files' : 'dns', pools } as const;
  const create = (client: TidemarkClient): Promise<ChangeResult> =>
    client.call('createZone', { params: { org }, body });
  return (
    <SendDialog
      title="Create a zone"
      verb="Create"
      act="create the zone"
      perform={all ? create : null}
      onSuccess={useOpenNewZone(org)}
      onClose={onClose}
    >
      <NameInput
        label="Name"
        placeholder={isBundle ? 'haproxy' : 'example.com'}
        data-autofocus
        value={name}
        onChange={setName}
      />
      <Checkbox
        label="It is a bundle of files, and no DNS zone"
        checked={isBundle}
        onChange={setBundle}
      />
      <PoolsField
        pools={all ?? []}
        description="Their nodes serve it. With none, it waits until you add one"
        value={pools}
        onChange={setChosen}
      />
    </SendDialog>
  );
}

export function RestoreZoneDialog({ name, onClose, ...params }: ZoneDialogProps): ReactNode {
  return (
    <SendDialog
      title={`Restore ${spellDomain(name)}?`}
      verb="Restore"
      act="restore the zone"
      perform={(client) => client.call('restoreZone', { params })}
      onSuccess={useOpenNewZone(params.org)}
      onClose={onClose}
    >
      <p>
        It comes back with the contents, settings and pools that it last had, and their nodes serve
        it again.
      </p>
    </SendDialog>
  );
}

export function DeleteZoneDialog({ name, ...dialog }: ZoneDialogProps): ReactNode {
  const [typed, setTyped] = useInputState('');
  const isConfirmed = [name, unicodeName(name)].includes(typed.trim().toLowerCase());
  return (
    <EditDialog
      {...dialog}
      title={`Delete ${spellDomain(name)}?`}
      verb="Delete the zone"
      isDestructive
      plan={isConfirmed ? () => ({ action: 'delete' }) : null}
    >
      <p>
        Every node stops serving it. It can be restored for as long as its history is kept, but
        without an uploaded certificate.
      </p>
      <NameInput label="Type its name to go on" data-autofocus value={typed} onChange={setTyped} />
    </EditDialog>
  );
}

export function MoveZoneDialog({ name, ...dialog }: ZoneDialogProps): ReactNode {
  const [typed, setTyped] = useInputState('');
  const org = typed.trim().toLowerCase();
  return (
    <EditDialog
      {...dialog}
      title={`Move ${spellDomain(name)}`}
      verb="Move"
      plan={() => ({ action: 'move', org })}
    >
      <NameInput
        label="The organisation that gets it"
        description="Nodes go on serving it"
        data-autofocus
        value={typed}
        onChange={setTyped}
      />
    </EditDialog>
  );
}
