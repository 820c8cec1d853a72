import type { Rollout, Zone } from '@tidemark/contracts';
import { parseZoneFile } from '@tidemark/dns';
import type { Flags } from '../context.ts';
import { readDnskeys } from '../dnssec/read.ts';
import type { RolloutPlan } from '../rollouts/plan.ts';
import type { ZoneChange } from '../zones/change.ts';
import type { ZoneFile } from './folder.ts';
import { replaceRecords } from './replace-records.ts';
import { differencesFrom } from './settings-file.ts';

const NO_CERTIFICATE =
  'The zone is created with tls off, since files hold no certificates. Upload one, and import again.';

/** Records, settings and pools change in one version. A new zone's first already has them all. */
export function changeFromFiles(
  { zone, bytes, settingsFile }: ZoneFile,
  existing: Zone | undefined,
  defaultPools: string[] | undefined,
  flags: Flags,
): ZoneChange {
  const differences = existing && settingsFile && differencesFrom(existing, settingsFile);
  const ignore = settingsFile?.ignore;
  if (existing && !differences && !ignore) return replaceRecords(zone, bytes, flags);

  const pools = settingsFile?.pools ?? defaultPools;
  const lacksCertificate = !existing && settingsFile?.settings.tls === 'custom';
  const settings = lacksCertificate
    ? ({ ...settingsFile.settings, tls: 'off', force_https: false } as const)
    : settingsFile?.settings;
  return {
    zone,
    kind: existing ? 'update' : 'create',
    async send(client, request, reason) {
      const dnskeys = existing?.settings.dnssec && (await readDnskeys(client, request.params));
      const { records, notices, serial } = parseZoneFile(bytes, zone, { ...flags, dnskeys });
      if (lacksCertificate) notices.push(NO_CERTIFICATE);
      const common = { records, serial_above: serial, reason };
      const update = { ...common, ...differences, ignore, force: flags.force, now: flags.now };
      const creation = { ...common, name: zone, pools, settings };
      const result = await (existing
        ? client.call('changeZone', { ...request, body: update })
        : client.call('createZone', { ...request, body: creation }));
      return { ...result, notices: [...notices, ...result.notices] };
    },
  };
}

/** All but the pools, which cannot be staged. */
export function rolloutFromFiles(
  { zone, bytes, settingsFile }: ZoneFile,
  existing: Zone,
  plan: RolloutPlan,
  flags: Flags,
): ZoneChange<Rollout> {
  const settings = settingsFile && differencesFrom(existing, settingsFile)?.settings;
  return {
    zone,
    kind: 'rollout',
    async send(client, request, reason) {
      const dnskeys = existing.settings.dnssec && (await readDnskeys(client, request.params));
      const { records, serial } = parseZoneFile(bytes, zone, { ...flags, dnskeys });
      const edits = { records, settings, ignore: settingsFile?.ignore, serial_above: serial };
      return client.call('startRollout', {
        ...request,
        body: { ...plan, ...edits, force: flags.force, reason },
      });
    },
  };
}
