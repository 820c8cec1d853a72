import { Checkbox, Group, NativeSelect, TextInput } from '@mantine/core';
import {
  describeHost,
  type HostSettings,
  LIMITS,
  NameSource,
  type Pool,
  TlsMode,
  WafLevel,
  WafMode,
  withDefaults,
  type Zone,
  type ZoneSettings,
} from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { EditDialog } from '../changes/edit-dialog.tsx';
import type { Edit } from '../changes/proposal.ts';
import { HostsField } from './hosts-field.tsx';
import { PoolsField } from './pools-field.tsx';

type Settings = Required<ZoneSettings>;

interface SettingsDialogProps {
  org: string;
  /** As it was when the dialog was opened. */
  zone: Zone;
  pools: Pool[];
  onClose(): void;
}

/** The list is replaced whole, so the user's alterations of it are made on top of the present one. */
function mergeHosts(
  shown: HostSettings[],
  edited: HostSettings[],
  present: HostSettings[],
): HostSettings[] {
  const without = (hosts: HostSettings[], others: HostSettings[]): HostSettings[] =>
    hosts.filter((host) => !others.some((other) => describeHost(other) === describeHost(host)));
  const added = without(edited, shown);
  const touched = new Set([...added, ...without(shown, edited)].map(({ name }) => name));
  return [...present.filter(({ name }) => !touched.has(name)), ...added];
}

/** Only what the user changed, so that it undoes nothing that somebody else changes meanwhile. */
function toEdit(zone: Zone, edited: Partial<Settings>, pools: string[], present: Zone): Edit {
  const before: Record<string, unknown> = withDefaults(zone.settings);
  const changed = Object.entries(edited).filter(([name, value]) => value !== before[name]);
  const hosts =
    edited.hosts &&
    mergeHosts(zone.settings.hosts ?? [], edited.hosts, present.settings.hosts ?? []);
  return {
    settings: { ...Object.fromEntries(changed), ...(hosts && { hosts }) },
    add_pools: pools.filter((pool) => !zone.pools.includes(pool)),
    remove_pools: zone.pools.filter((pool) => !pools.includes(pool)),
  };
}

export function SettingsDialog({ zone, pools, ...dialog }: SettingsDialogProps): ReactNode {
  const [edited, setEdited] = useState<Partial<Settings>>({});
  const [chosenPools, setChosenPools] = useState(zone.pools);

  const settings = { ...withDefaults(zone.settings), ...edited };
  const edit = (fields: Partial<Settings>): void => setEdited({ ...edited, ...fields });
  const plan = (present: Zone): Edit => toEdit(zone, edited, chosenPools, present);

  function choice(
    name: 'waf_level' | 'waf_mode' | 'tls' | 'origin_host' | 'origin_sni',
    label: string,
    options: string[],
  ): ReactNode {
    return (
      <NativeSelect
        label={label}
        data={options}
        value={settings[name]}
        onChange={(event) => edit({ [name]: event.currentTarget.value })}
      />
    );
  }

  const webFields = (
    <>
      <TextInput
        label="Origin"
        description="Where the edges send requests. Empty for DNS only"
        placeholder="https://origin.example.net"
        data-autofocus
        value={settings.origin ?? ''}
        onChange={(event) => edit({ origin: event.currentTarget.value.trim() || null })}
      />
      <Group grow align="end">
        {choice('origin_host', 'Host header to send', NameSource.options)}
        {choice('origin_sni', 'Name to verify', NameSource.options)}
      </Group>
      <HostsField hosts={settings.hosts} onChange={(hosts) => edit({ hosts })} />
      <Group grow>
        {choice('waf_level', 'WAF level', WafLevel.options)}
        {choice('waf_mode', 'WAF mode', WafMode.options)}
      </Group>
      <Group grow align="end">
        {choice('tls', 'TLS', TlsMode.options)}
        <TextInput
          label="Largest body, in MB"
          type="number"
          min={1}
          max={LIMITS.maxBodyMb}
          required
          value={settings.max_body_mb || ''}
          onChange={(event) => edit({ max_body_mb: Number(event.currentTarget.value) })}
        />
      </Group>
      <Checkbox
        label="Redirect HTTP to HTTPS"
        checked={settings.force_https}
        onChange={(event) => edit({ force_https: event.currentTarget.checked })}
      />
    </>
  );

  return (
    <EditDialog {...dialog} zone={zone.zone_id} title="Edit the settings" plan={plan}>
      {zone.kind !== 'files' && webFields}
      <PoolsField pools={pools} value={chosenPools} onChange={setChosenPools} />
    </EditDialog>
  );
}
