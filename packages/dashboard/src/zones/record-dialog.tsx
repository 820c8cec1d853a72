import { ActionIcon, Button, Group, Textarea, TextInput } from '@mantine/core';
import { parseDurationMs, type RecordEdit, type RecordSet } from '@tidemark/contracts';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ChangeDialog } from '../changes/change-dialog.tsx';
import type { ZoneRef } from '../paths.ts';
import { Dialog } from '../ui/dialog.tsx';

interface RecordDialogProps extends ZoneRef {
  /** Without one, the values are added to whatever the name has. */
  set?: RecordSet;
  onClose(): void;
}

/** Undefined when it is left empty, and null when it is no duration in whole seconds. */
function readTtl(text: string): number | null | undefined {
  if (text.trim() === '') return undefined;
  const ttlMs = parseDurationMs(text);
  return ttlMs !== null && ttlMs % 1000 === 0 ? ttlMs / 1000 : null;
}

export function RecordDialog({ set, ...dialog }: RecordDialogProps): ReactNode {
  const [name, setName] = useState(set?.name ?? '');
  const [type, setType] = useState(set?.type ?? 'A');
  const [ttlText, setTtlText] = useState(String(set?.ttl ?? ''));
  const [values, setValues] = useState(set?.content ?? ['']);
  const [isReviewing, setReviewing] = useState(false);
  const title = set ? `Edit ${set.name}/${set.type}` : 'Add a record';
  const ttl = readTtl(ttlText);
  const key = { name: name.trim(), type: type.trim() };
  const isText = key.type.toUpperCase() === 'TXT';

  if (isReviewing && ttl !== null) {
    const content = values.map((value) => (isText ? value : value.trim()));
    const changes: RecordEdit[] = set
      ? [{ op: 'set', ...key, ttl, content }]
      : content.map((value) => ({ op: 'add', ...key, ttl, value }));
    return (
      <ChangeDialog
        {...dialog}
        title={title}
        verb="Apply"
        plan={() => ({ changes })}
        onBack={() => setReviewing(false)}
      />
    );
  }

  const field = { required: true, withAsterisk: false, autoCapitalize: 'none', spellCheck: false };
  // Only a TXT value can have a line break.
  const ValueInput = isText ? Textarea : TextInput;
  return (
    <Dialog
      title={title}
      verb="Review"
      onClose={dialog.onClose}
      onSubmit={ttl === null ? null : () => setReviewing(true)}
    >
      {!set && (
        <>
          <TextInput
            {...field}
            label="Name"
            description="Relative to the zone; @ is the zone itself"
            data-autofocus
            value={name}
            onChange={(event) => setName(event.currentTarget.value)}
          />
          <TextInput
            {...field}
            label="Type"
            description="Such as A, AAAA, CNAME, MX or TXT"
            value={type}
            onChange={(event) => setType(event.currentTarget.value)}
          />
        </>
      )}
      {values.map((value, place) => (
        <Group key={place} gap="xs" align="end" wrap="nowrap">
          <ValueInput
            {...field}
            flex={1}
            label={values.length > 1 ? `Value ${place + 1}` : 'Value'}
            data-autofocus={set && place === 0 ? true : undefined}
            value={value}
            onChange={(event: { currentTarget: { value: string } }) =>
              setValues(values.with(place, event.currentTarget.value))
            }
          />
          {values.length > 1 && (
            <ActionIcon
              variant="default"
              size={36}
              aria-label={`Remove value ${place + 1}`}
              onClick={() => setValues(values.toSpliced(place, 1))}
            >
              <X size={16} />
            </ActionIcon>
          )}
        </Group>
      ))}
      <Button variant="default" size="xs" mr="auto" onClick={() => setValues([...values, ''])}>
        Add a value
      </Button>
      <TextInput
        label="TTL (optional)"
        description="In seconds, or like 1h. A new name gets 300"
        error={ttl === null && 'Write it like 300, 5m or 1h.'}
        value={ttlText}
        onChange={(event) => setTtlText(event.currentTarget.value)}
      />
    </Dialog>
  );
}
