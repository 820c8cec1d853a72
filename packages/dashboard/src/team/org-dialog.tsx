import { Checkbox } from '@mantine/core';
import type { Org, UpdateOrg } from '@tidemark/contracts';
import { type ReactNode, useState } from 'react';
import { SendDialog } from '../changes/send-dialog.tsx';
import { lastValueOf } from '../live/follow.ts';
import { useAnswer } from '../live/use-polled.ts';
import { PoolsField } from '../zones/pools-field.tsx';

export function OrgDialog({ org, onClose }: { org: Org; onClose(): void }): ReactNode {
  // Only what the user changed, so that it undoes nothing of somebody else's.
  const [body, setBody] = useState<UpdateOrg>({});
  const { pools, create_zones, suspended } = { ...org, ...body };
  const all = lastValueOf(useAnswer('listPools', {}))?.items ?? [];
  const edit = (fields: UpdateOrg): void => setBody({ ...body, ...fields });
  return (
    <SendDialog
      title={`Edit ${org.name}`}
      verb="Save"
      act={`change ${org.name}`}
      perform={(client) => client.call('updateOrg', { params: { org: org.id }, body })}
      onClose={onClose}
    >
      <Checkbox
        label="It may use any pool"
        checked={!pools}
        onChange={() => edit({ pools: pools ? null : [] })}
      />
      {pools && (
        <PoolsField
          pools={all}
          description="It sees no others"
          value={pools}
          onChange={(chosen) => edit({ pools: chosen })}
        />
      )}
      <Checkbox
        label="It may create zones"
        checked={create_zones}
        onChange={() => edit({ create_zones: !create_zones })}
      />
      <Checkbox
        label="It is suspended"
        description="Its tokens change nothing. Its zones are still served"
        checked={suspended}
        onChange={() => edit({ suspended: !suspended })}
      />
    </SendDialog>
  );
}
