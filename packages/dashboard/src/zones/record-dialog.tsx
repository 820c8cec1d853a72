import { ActionIcon, Group, Textarea, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { TidemarkClient } from '@tidemark/client';
import { parseDurationMs, type RecordSet } from '@tidemark/contracts';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { EditDialog } from '../changes/edit-dialog.tsx';
import type { Plan } from '../changes/proposal.ts';
import type { ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { SmallButton } from '../ui/controls.tsx';
import { spellDomain } from '../ui/user-text.tsx';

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

/**
 * Makes only the user's alterations of `shown`, so that what somebody else has done meanwhile stays.
 * If both have replaced one value, keeping both would serve two where one is meant, so the user's take their place.
 */
function planEdit(client: TidemarkClient, shown: RecordSet, content: string[], ttl?: number): Plan {
  const key = { name: shown.name, type: shown.type };
  const added = content.filter((value) => !shown.content.includes(value));
  const removed = shown.content.filter((value) => !content.includes(value));
  return async ({ org_id, zone_id }, signal) => {
    const params = { org: org_id, zone: zone_id, ...key };
    const { content: theirs } = await client.call('getRecordSet', { params, signal });
    const isClash = added.length > 0 && removed.some((value) => !theirs.includes(value));
    const values = isClash
      ? content
      : [...theirs.filter((value) => !removed.includes(value)), ...added];
    const effect = isClash ? 'Applying yours replaces that.' : 'Yours is made on top of that.';
    const now = theirs.map((value) => JSON.stringify(value)).join(', ');
    return {
      changes: [{ op: 'set', ...key, content: values, ttl: ttl === shown.ttl ? undefined : ttl }],
      warning:
        String(theirs) === String(shown.content)
          ? undefined
          : `Somebody else has changed this record set to ${now} while you were editing it. ${effect}`,
    };
  };
}

export function RecordDialog({ set, ...dialog }: RecordDialogProps): ReactNode {
  const { client, identity } = useSession();
  const [name, setName] = useInputState(set?.name ?? '');
  const [type, setType] = useInputState(set?.type ?? 'A');
  const [ttlText, setTtlText] = useInputState(String(set?.ttl ?? ''));
  const [values, setValues] = useState(set?.content ?? ['']);

  const title = set ? `Edit ${spellDomain(set.name)}/${set.type}` : 'Add a record';
  const ttl = readTtl(ttlText);
  const key = { name: name.trim(), type: type.trim() };
  const isText = key.type.toUpperCase() === 'TXT';

  function planWith(ttl: number | undefined): Plan {
    const content = values.map((value) => (isText ? value : value.trim()));
    if (set) return planEdit(client, set, content, ttl);
    return () => ({ changes: content.map((value) => ({ op: 'add', ...key, ttl, value })) });
  }

  const field = { required: true, autoCapitalize: 'none', spellCheck: false };
  // A field of one line would drop the breaks that a stored value has. Nobody means to add one.
  const ValueInput = set?.content.some((value) => /[\r\n]/.test(value)) ? Textarea : TextInput;
  return (
    <EditDialog {...dialog} title={title} plan={ttl === null ? null : planWith(ttl)}>
      {!set && (
        <>
          <TextInput
            {...field}
            label="Name"
            description={`Relative to the zone; @ is the zone itself${identity.records ? `. You may change ${identity.records.join(', ')}` : ''}`}
            data-autofocus
            value={name}
            onChange={setName}
          />
          <TextInput
            {...field}
            label="Type"
            description="Such as A, AAAA, CNAME, MX or TXT"
            value={type}
            onChange={setType}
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
      <SmallButton mr="auto" onClick={() => setValues([...values, ''])}>
        Add a value
      </SmallButton>
      <TextInput
        label="TTL (optional)"
        description="In seconds, or like 1h. A new name gets 300"
        error={ttl === null && 'Write it like 300, 5m or 1h.'}
        value={ttlText}
        onChange={setTtlText}
      />
    </EditDialog>
  );
}
