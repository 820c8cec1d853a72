import { join } from 'node:path';
import { count, printable, type Zone } from '@tidemark/contracts';
import { CommandError } from '../../exit.ts';
import { collect } from '../collect.ts';
import { connectAsOperator, connectToOrg, type OrgConnection } from '../connection.ts';
import type { Context, Flags } from '../context.ts';
import { usageError } from '../failure.ts';
import { listNames } from '../terminal/format.ts';
import { readZones } from '../zones/list.ts';
import { type FileFailure, readFolder, type ZoneFile } from './folder.ts';

export interface ZoneSource extends ZoneFile {
  org: string;
  existing: Zone | undefined;
}

interface Sources extends Pick<OrgConnection, 'client'> {
  sources: ZoneSource[];
  failures: FileFailure[];
  /** Every zone of the organisations that the folder is for. */
  zones: Zone[];
}

export async function connectToAllOrgs(
  flags: Flags,
): Promise<Pick<OrgConnection, 'client'> & { orgs: string[] }> {
  if (flags.org !== undefined) throw usageError('--all-orgs cannot go with --org.');
  const client = await connectAsOperator();
  const orgs = await collect(client.list('listOrgs', {}));
  return { client, orgs: orgs.map(({ name }) => name) };
}

async function readOrgFolder(
  { output }: Context,
  connection: OrgConnection,
  path: string,
  prefix = '',
): Promise<Sources> {
  const { zoneFiles, failures, subfolders, backups } = await readFolder(path);
  if (subfolders.length > 0) output.warn(`Skipping ${count(subfolders.length, 'subfolder')}.`);
  if (backups.length > 0)
    output.warn(printable(`Skipping what looks like a backup: ${listNames(backups)}`));
  const zones = await readZones(connection, { kind: 'dns' });
  const byName = new Map(zones.map((zone) => [zone.name, zone]));
  const { client, org } = connection;
  return {
    client,
    sources: zoneFiles.map((each) => ({
      ...each,
      file: prefix + each.file,
      org,
      existing: byName.get(each.zone),
    })),
    failures: failures.map((failure) => ({ ...failure, file: prefix + failure.file })),
    zones,
  };
}

/** With --all-orgs, each subfolder is the organisation of its name. */
export async function readSources(context: Context, path: string): Promise<Sources> {
  const { flags } = context;
  if (!flags.allOrgs) return readOrgFolder(context, await connectToOrg(flags), path);

  const { client, orgs } = await connectToAllOrgs(flags);
  const top = await readFolder(path);
  if (top.subfolders.length === 0)
    throw new CommandError(
      `${path} has no subfolders, and --all-orgs needs one for each organisation.`,
    );
  const detail = "It is in no organisation's subfolder.";
  const failures = [...top.zoneFiles, ...top.failures].map(({ file }) => ({ file, detail }));
  const parts: Sources[] = [];
  for (const org of top.subfolders) {
    if (orgs.includes(org))
      parts.push(await readOrgFolder(context, { client, org }, join(path, org), `${org}/`));
    else
      failures.push({
        file: `${org}/`,
        detail: 'No organisation has this name. `orgs create` makes one.',
      });
  }
  return {
    client,
    sources: parts.flatMap((part) => part.sources),
    failures: [...failures, ...parts.flatMap((part) => part.failures)],
    zones: await readZones({ client, org: null }, { kind: 'dns' }),
  };
}
