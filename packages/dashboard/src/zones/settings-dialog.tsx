import { Checkbox, Group, NativeSelect, TextInput } from '@mantine/core';
import {
  LIMITS,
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

type Settings = Required<ZoneSettings>;

interface SettingsDialogProps {
  org: string;
  /** As it was when the dialog was opened. */
  zone: Zone;
  pools: Pool[];
  onClose(): void;
}

/** Only what the user changed, so that it undoes nothing that somebody else changes meanwhile. */
function toEdit(zone: Zone, edited: Partial<Settings>, pools: string[]): Edit {
  const before: Record<string, unknown> = withDefaults(zone.settings);
  return {
    settings: Object.fromEntries(
      Object.entries(edited).filter(([name, value]) => value !== before[name]),
    ),
    add_pools: pools.filter((pool) => !zone.pools.includes(pool)),
    remove_pools: zone.pools.filter((pool) => !pools.includes(pool)),
  };
}

export function SettingsDialog({ zone, pools, ...dialog }: SettingsDialogProps): ReactNode {
  const [edited, setEdited] = useState<Partial<Settings>>({});
  const [chosenPools, setChosenPools] = useState(zone.pools);

  const settings = { ...withDefaults(zone.settings), ...edited };
  const edit = (fields: Partial<Settings>): void => setEdited({ ...edited, ...fields });
  const plan = (): Edit => toEdit(zone, edited, chosenPools);

  function choice(
    name: 'waf_level' | 'waf_mode' | 'tls',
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

  return (
    <EditDialog {...dialog} zone={zone.zone_id} title="Edit the settings" plan={plan}>
      <TextInput
        label="Origin"
        description="Where the edges send requests. Empty for DNS only"
        placeholder="https://origin.example.net"
        data-autofocus
        value={settings.origin ?? ''}
        onChange={(event) => edit({ origin: event.currentTarget.value.trim() || null })}
      />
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
      <Checkbox.Group label="Pools" value={chosenPools} onChange={setChosenPools}>
        <Group mt={6}>
          {pools.map(({ name, nodes }) => (
            <Checkbox key={name} value={name} label={nodes > 0 ? name : `${name} (no node)`} />
          ))}
        </Group>
      </Checkbox.Group>
    </EditDialog>
  );
}
