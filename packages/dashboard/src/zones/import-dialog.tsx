import { Checkbox, Input } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { LIMITS } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { EditDialog } from '../changes/edit-dialog.tsx';
import type { Change } from '../changes/proposal.ts';
import type { ZoneRef } from '../paths.ts';
import { Aside } from '../ui/section.tsx';

export function ImportDialog(dialog: ZoneRef & { onClose(): void }): ReactNode {
  const [file, setFile] = useState<File>();
  const [unsigned, setUnsigned] = useInputState(false);
  const [publishProxied, setPublishProxied] = useInputState(false);
  const isTooLarge = file !== undefined && file.size > LIMITS.zoneBodyBytes;

  // As bytes, so that the server reads it as it would from the CLI.
  async function planImport(chosen: File): Promise<Change> {
    const bytes = new Uint8Array(await chosen.arrayBuffer());
    return { action: 'import', file: bytes, unsigned, publishProxied };
  }

  return (
    <EditDialog
      {...dialog}
      title="Import a zone file"
      verb="Import"
      plan={file && !isTooLarge ? () => planImport(file) : null}
    >
      <Input.Wrapper
        label="Zone file"
        description="It replaces all the zone’s records. You see the differences first"
        error={isTooLarge && `It is larger than ${LIMITS.zoneBodyBytes / 2 ** 20} MiB.`}
      >
        <Input
          type="file"
          variant="unstyled"
          mt={6}
          data-autofocus
          onChange={(event) => setFile(event.currentTarget.files?.[0])}
        />
      </Input.Wrapper>
      {file && <Aside>Chosen: {file.name}</Aside>}
      <Checkbox
        label="If it is signed, leave its DNSSEC out"
        checked={unsigned}
        onChange={setUnsigned}
      />
      <Checkbox
        label="Publish addresses that Cloudflare’s proxy was hiding"
        checked={publishProxied}
        onChange={setPublishProxied}
      />
    </EditDialog>
  );
}
