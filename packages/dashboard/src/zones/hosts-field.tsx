import { ActionIcon, Checkbox, Group, TextInput } from '@mantine/core';
import type { HostSettings } from '@tidemark/contracts';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { SmallButton } from '../ui/controls.tsx';

interface HostsFieldProps {
  hosts: HostSettings[];
  onChange(hosts: HostSettings[]): void;
}

export function HostsField({ hosts, onChange }: HostsFieldProps): ReactNode {
  function row(host: HostSettings, place: number): ReactNode {
    const { name, origin = '', proxy } = host;
    const replace = (edited: HostSettings): void => onChange(hosts.with(place, edited));
    return (
      <Group key={place} gap="xs" align="end">
        <TextInput
          label={`Host ${place + 1}`}
          required
          flex="1 1 6rem"
          value={name}
          onChange={(event) => replace({ ...host, name: event.currentTarget.value.trim() })}
        />
        <TextInput
          label={`Own origin ${place + 1}`}
          flex="2 1 10rem"
          disabled={proxy === false}
          value={origin}
          onChange={(event) =>
            replace({ name, origin: event.currentTarget.value.trim() || undefined })
          }
        />
        <Checkbox
          label="DNS only"
          mb={8}
          checked={proxy === false}
          onChange={(event) =>
            replace(event.currentTarget.checked ? { name, proxy: false } : { name })
          }
        />
        <ActionIcon
          variant="default"
          size={36}
          aria-label={`Remove host ${place + 1}`}
          onClick={() => onChange(hosts.toSpliced(place, 1))}
        >
          <X size={16} />
        </ActionIcon>
      </Group>
    );
  }
  return (
    <>
      {hosts.map(row)}
      <SmallButton mr="auto" onClick={() => onChange([...hosts, { name: '' }])}>
        Add a host
      </SmallButton>
    </>
  );
}
