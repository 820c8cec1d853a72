import {
  describeExclusion,
  LIMITS,
  WafEventsQuery,
  type WafExclusion,
  WafExclusionInput,
  whyNotExcludable,
  withDefaults,
  withoutRepeats,
  type Zone,
} from '@tidemark/contracts';
import { CommandError, type ExitCode } from '../../exit.ts';
import { connectToZone } from '../connection.ts';
import type { Context, Flags } from '../context.ts';
import { usageError } from '../failure.ts';
import { parseOptional, parsePositiveInteger, parseWith } from '../values.ts';
import { changeSettings, readZoneToChange } from '../zones/edit-zone.ts';

function parseExclusion({ rule = '', path, field }: Flags): WafExclusion {
  const { shape } = WafExclusionInput;
  return {
    rule: parseWith(shape.rule, '--rule', parsePositiveInteger('--rule', rule)),
    path: parseOptional(shape.path, '--path', path),
    field: parseOptional(shape.field, '--field', field),
  };
}

async function exclusionsForRequest(
  { flags, output }: Context,
  zone: string,
): Promise<WafExclusion[]> {
  if (flags.rule ?? flags.path ?? flags.field) {
    throw usageError('--request-id cannot go with --rule, --path or --field.');
  }
  const id = parseOptional(WafEventsQuery.shape.request_id, '--request-id', flags.requestId);
  const { client, org } = await connectToZone(flags, zone);
  const query = { request_id: id };
  const { items } = await client.call('listWafEvents', { params: { org, zone }, query });
  if (items.length === 0) {
    throw new CommandError(
      `${zone} has no WAF event of request ${id}. Events take a few seconds to arrive, and are ` +
        `kept for ${LIMITS.wafEventHours} hours at most. If it is gone, have the request repeated.`,
    );
  }
  const obstacle = whyNotExcludable(items);
  if (obstacle) throw new CommandError(obstacle);
  for (const { rule } of items.filter(({ field }) => field === null)) {
    output.warn(
      `Rule ${rule} matched in several fields or in one that cannot be excluded, so this frees the whole path of it.`,
    );
  }
  return items.flatMap(({ exclusion }) => exclusion ?? []);
}

/** The list is replaced whole, so only on top of the version that it was read from. */
function replace(context: Context, zone: Zone, waf_exclusions: WafExclusion[]): Promise<ExitCode> {
  return changeSettings(context, zone.name, { settings: { waf_exclusions } }, zone);
}

export async function allow(context: Context, name: string): Promise<ExitCode> {
  const { flags } = context;
  if (flags.requestId === undefined && flags.rule === undefined) {
    throw usageError('Give --request-id or --rule. `waf events` shows both.');
  }
  const added =
    flags.requestId === undefined
      ? [parseExclusion(flags)]
      : await exclusionsForRequest(context, name);
  const zone = await readZoneToChange(context, name);
  const before = withDefaults(zone.settings).waf_exclusions;
  const after = withoutRepeats([...before, ...added]);
  // Sending the same list again would abort a rollout of exclusions.
  if (after.length === before.length) return changeSettings(context, zone.name, { settings: {} });
  return replace(context, zone, after);
}

export async function unallow(context: Context, name: string): Promise<ExitCode> {
  const given = parseExclusion(context.flags);
  const zone = await readZoneToChange(context, name);
  const before = withDefaults(zone.settings).waf_exclusions;
  const isMeant = ({ rule, path, field }: WafExclusion): boolean =>
    rule === given.rule && path === (given.path ?? path) && field === (given.field ?? field);
  if (!before.some(isMeant)) {
    throw new CommandError(
      `${zone.name} has no exclusion of ${describeExclusion(given)}. \`waf exclusions\` lists them.`,
    );
  }
  const after = before.filter((exclusion) => !isMeant(exclusion));
  return replace(context, zone, after);
}
