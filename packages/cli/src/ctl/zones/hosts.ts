import { type HostSettings, QueryBoolean, withDefaults } from '@tidemark/contracts';
import { hostRuleFinder, normaliseOwnerName } from '@tidemark/dns';
import { CommandError, type ExitCode } from '../../exit.ts';
import type { Context } from '../context.ts';
import { printTable } from '../terminal/table.ts';
import { Assignments, parseOptional } from '../values.ts';
import { changeSettings, readZoneToChange } from './edit-zone.ts';
import { readZone } from './list.ts';

export async function listHosts({ flags, output }: Context, zone: string): Promise<void> {
  const { settings } = await readZone(flags, zone);
  const items = withDefaults(settings).hosts;
  const findRule = hostRuleFinder(settings);
  const rows = items.map(({ name }) => [name, findRule(name).origin ?? '(not proxied)']);
  printTable(output, { items }, ['HOST', 'ORIGIN'], rows, 'No listed hosts.');
}

/** Null where nothing is given, so that the entry stays as it is. */
function parseRouting(args: string[]): Omit<HostSettings, 'name'> | null {
  if (args.length === 0) return null;
  const given = new Assignments(args, ['origin', 'proxy']);
  const proxy = parseOptional(QueryBoolean, 'proxy', given.single('proxy'));
  return { origin: given.single('origin') || undefined, proxy };
}

export async function setHost(
  context: Context,
  zoneName: string,
  given: string,
  args: string[],
): Promise<ExitCode> {
  const routing = parseRouting(args);
  const zone = await readZoneToChange(context, zoneName);
  const name = normaliseOwnerName(given, zone.name);
  const before = withDefaults(zone.settings).hosts;
  const old = before.find((host) => host.name === name);
  // proxy=true alone takes nothing from a host that has its own origin.
  const keepsOld = routing === null || (routing.proxy && !routing.origin && old?.origin);
  const host = { name, ...(keepsOld ? old : routing) };
  const hosts = [...before.filter((each) => each !== old), host];
  return changeSettings(context, zone.name, { settings: { hosts } }, zone);
}

export async function unsetHost(
  context: Context,
  zoneName: string,
  given: string,
): Promise<ExitCode> {
  const zone = await readZoneToChange(context, zoneName);
  const name = normaliseOwnerName(given, zone.name);
  const before = withDefaults(zone.settings).hosts;
  const hosts = before.filter((host) => host.name !== name);
  if (hosts.length === before.length) {
    throw new CommandError(
      `${zone.name} does not list ${name}. \`hosts list\` shows what it does.`,
    );
  }
  return changeSettings(context, zone.name, { settings: { hosts } }, zone);
}
