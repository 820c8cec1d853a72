import { Alert, Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ChangeResult, LIMITS } from '@tidemark/contracts';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { useLocation } from 'wouter';
import { type ZoneRef, zonePath } from '../paths.ts';
import { hasStatus, useSession } from '../session/session.ts';
import { Loaded } from '../ui/states.tsx';
import { UserText } from '../ui/user-text.tsx';
import { Diff } from './diff.tsx';

interface RollbackProps<Version> extends ZoneRef {
  version: Version;
  onClose(): void;
}

/** Open while `version` is not null. */
export function RollbackDialog({ version, ...rest }: RollbackProps<number | null>): ReactNode {
  return (
    <Modal
      opened={version !== null}
      onClose={rest.onClose}
      title={`Roll back to version ${version}`}
      size="lg"
      padding="lg"
      transitionProps={{ duration: 0 }}
    >
      {version !== null && <RollbackForm version={version} {...rest} />}
    </Modal>
  );
}

function RollbackForm({ org, zone, version, onClose }: RollbackProps<number>): ReactNode {
  const { client } = useSession();
  const [, navigate] = useLocation();
  const [reason, setReason] = useState('');
  const params = { org, zone };

  const preview = useQuery({
    queryKey: ['rollback', org, zone, version],
    queryFn: ({ signal }) =>
      client.call('rollback', { params, query: { dry_run: true }, body: { version }, signal }),
    // The diff must not change silently while the user is reading it.
    staleTime: Number.POSITIVE_INFINITY,
  });

  const rollback = useMutation({
    mutationFn: (shown: ChangeResult) =>
      client.call('rollback', {
        // Pinned to the zone's id and version, so that it applies the previewed diff or fails.
        params: { org, zone: shown.zone_id },
        ifMatch: shown.version - 1,
        body: { version, reason: reason.trim() || undefined },
      }),
    onError: (error) => (hasStatus(error, 412) ? preview.refetch() : undefined),
  });

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (!preview.data?.changed || rollback.isPending) return;
    rollback.mutate(preview.data, { onSuccess: () => navigate(zonePath(params)) });
  }

  return (
    <Stack component="form" onSubmit={submit}>
      {rollback.error && <RollbackFailure error={rollback.error} />}
      <Loaded query={preview}>
        {(shown) =>
          shown.changed ? (
            <>
              <p>
                This makes version {shown.version} of {shown.zone}, with these changes:
              </p>
              <Diff
                diff={shown.diff}
                whenCut="The rollback applies them all, and History then says how to list them."
              />
              {shown.notices.map((notice) => (
                <p key={notice}>
                  <UserText text={notice} />
                </p>
              ))}
              <TextInput
                label="Reason"
                placeholder={`Roll back to version ${version}`}
                maxLength={LIMITS.reasonLength}
                value={reason}
                onChange={(event) => setReason(event.currentTarget.value)}
              />
            </>
          ) : (
            <p>
              The records, settings and pools are already the same as version {version}. There is
              nothing to undo.
            </p>
          )
        }
      </Loaded>
      <Text size="xs" c="dimmed">
        A rollback never brings back an earlier certificate or ACME challenge.
      </Text>
      <Group justify="end" gap="sm">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button
          type="submit"
          disabled={!preview.isSuccess || !preview.data.changed}
          loading={rollback.isPending}
        >
          Roll back
        </Button>
      </Group>
    </Stack>
  );
}

function RollbackFailure({ error }: { error: Error }): ReactNode {
  return hasStatus(error, 412) ? (
    <Alert color="yellow" title="The zone changed while you were reading">
      Nothing was rolled back. Check the new differences below.
    </Alert>
  ) : (
    <Alert color="red" title="The rollback was not confirmed">
      <UserText text={error.message} />
    </Alert>
  );
}
