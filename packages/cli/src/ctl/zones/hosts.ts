import { withDefaults } from '@tidemark/contracts';
import { normaliseOwnerName } from '@tidemark/dns';
import { CommandError, type ExitCode } from '../../exit.ts';
import type { Context } from '../context.ts';
import { changeSettings, readZoneToChange } from './edit-zone.ts';
import { readZone } from './list.ts';

export async function listHosts({ flags, output }: Context, zone: string): Promise<void> {
  const { settings } = await readZone(flags, zone);
  const items = withDefaults(settings).hosts;
  const names = items.map(({ name }) => name);
  output.result({ items }, () => (names.length > 0 ? names : 'No listed hosts.'));
}

export async function setHost(
  context: Context,
  zoneName: string,
  given: string,
): Promise<ExitCode> {
  const zone = await readZoneToChange(context, zoneName);
  const hosts = [...withDefaults(zone.settings).hosts, { name: given }];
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
