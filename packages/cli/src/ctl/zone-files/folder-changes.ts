import type { ChangeResult, Zone } from '@tidemark/contracts';
import { parseZoneFile } from '@tidemark/dns';
import type { Flags } from '../context.ts';
import type { ZoneChange } from '../zones/change.ts';
import type { ZoneFile } from './folder.ts';
import { replaceRecords } from './replace-records.ts';
import { differencesFrom } from './settings-file.ts';

const NO_CERTIFICATE =
  'The zone is created with tls off, since files hold no certificates. Upload one, and import again.';

function withNotices(notices: string[], result: ChangeResult): ChangeResult {
  return { ...result, notices: [...notices, ...result.notices] };
}

/** Parsed here, so that the new zone's first version already has its records. */
export function createFromFiles(
  zoneFile: ZoneFile,
  defaultPools: string[] | undefined,
  flags: Flags,
): ZoneChange {
  const { zone, settingsFile } = zoneFile;
  const pools = settingsFile?.pools ?? defaultPools;
  const lacksCertificate = settingsFile?.settings.tls === 'custom';
  const settings = lacksCertificate
    ? ({ ...settingsFile.settings, tls: 'off', force_https: false } as const)
    : settingsFile?.settings;
  return {
    zone,
    kind: 'create',
    send: async (client, request, reason) => {
      const { records, notices, serial } = parseZoneFile(zoneFile.bytes, zoneFile.zone, flags);
      const body = { name: zone, pools, settings, records, serial_above: serial, reason };
      const result = await client.call('createZone', { ...request, body });
      return withNotices(lacksCertificate ? [...notices, NO_CERTIFICATE] : notices, result);
    },
  };
}

/** Records, settings and pools change in one version. */
export function updateFromFiles(zoneFile: ZoneFile, zone: Zone, flags: Flags): ZoneChange {
  const fields = zoneFile.settingsFile && differencesFrom(zone, zoneFile.settingsFile);
  if (!fields) return replaceRecords(zone.name, zoneFile.bytes, flags);
  return {
    zone: zone.name,
    kind: 'update',
    send: async (client, request, reason) => {
      const { records, notices, serial } = parseZoneFile(zoneFile.bytes, zoneFile.zone, flags);
      const { force, now } = flags;
      const body = { ...fields, records, serial_above: serial, force, now, reason };
      return withNotices(notices, await client.call('changeZone', { ...request, body }));
    },
  };
}
