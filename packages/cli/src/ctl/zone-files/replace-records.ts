import { LIMITS } from '@tidemark/contracts';
import { CommandError } from '../../exit.ts';
import type { Flags } from '../context.ts';
import type { ZoneChange } from '../zones/change.ts';

/** Checked here because a server hangs up on such an upload before its refusal can be read. */
export function checkSize(sizeBytes: number): void {
  if (sizeBytes <= LIMITS.zoneBodyBytes) return;
  throw new CommandError(`A zone file may have ${LIMITS.zoneBodyBytes / 2 ** 20} MiB at most.`);
}

/** The bytes go as they are: the server detects their encoding. */
export function replaceRecords(zone: string, bytes: Uint8Array, flags: Flags): ZoneChange {
  return {
    zone,
    kind: 'update',
    send: (client, request, reason) => {
      const { force, unsigned, publishProxied: publish_proxied } = flags;
      const query = { ...request.query, reason, force, unsigned, publish_proxied };
      return client.call('importZoneFile', { ...request, query, body: bytes });
    },
  };
}
