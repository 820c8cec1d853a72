import { type TidemarkClient, TidemarkError } from '@tidemark/client';
import { type ChangeResult, printable } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { followIssuance } from '../certs/follow.ts';
import { connectToChange, connectToOrg } from '../connection.ts';
import type { Context } from '../context.ts';
import { waitAndVerify } from '../propagation/follow-wait.ts';
import { confirm, requireTerminal } from '../terminal/confirm.ts';
import { parseChangeSettings, parseIfVersion } from '../values.ts';
import { formatPreview } from './diff.ts';

/** Enough to outlast a quick restart. The idempotency key makes repeating safe. */
const CHANGE_RETRIES = 5;
/** A change can carry 200,000 records. */
const CHANGE_TIMEOUT_MS = 120_000;

/** A version, or better its change id, which a restore cannot give to another. */
export type IfMatch = number | string | null;

/** The options that every changing route takes. */
interface ChangeRequest {
  params: { org: string; zone: string };
  query: { dry_run: boolean };
  ifMatch?: IfMatch;
  retries: number;
  timeoutMs: number;
}

export interface ZoneChange {
  zone: string;
  kind: 'create' | 'update' | 'delete';
  /** It asks for tls=auto or a host of it, so its wait shows how the order goes. */
  ordersCertificate?: boolean;
  send(client: TidemarkClient, request: ChangeRequest, reason?: string): Promise<ChangeResult>;
}

export interface SavedVersion
  extends Pick<ChangeResult, 'zone_id' | 'zone' | 'version' | 'change_id'> {
  org: string;
}

const QUESTION = {
  create: 'Create',
  update: 'Apply this to',
  delete: 'Delete the whole zone',
} as const;

/** The steps of every zone change: preview, confirm, apply, wait. */
export async function runChange(context: Context, change: ZoneChange): Promise<ExitCode> {
  const { flags, output } = context;
  const { reason, wait } = parseChangeSettings(flags);
  const asks = !flags.yes && !flags.dryRun;
  if (asks) requireTerminal();
  const ifMatch = parseIfVersion(flags);
  const { client, org } = await (change.kind === 'create'
    ? connectToOrg(flags)
    : connectToChange(flags, change.zone));

  let preview: ChangeResult | null = null;
  if (asks || flags.dryRun) {
    preview = await change.send(
      client,
      changeRequest(org, change.zone, { dryRun: true, ifMatch }),
      reason,
    );
    if (flags.dryRun) {
      output.print([...formatPreview(output.colors, preview), verdict(change, preview)]);
      output.addToDocument(preview);
      return flags.exitCode && preview.changed ? EXIT.conflict : EXIT.done;
    }
    output.warn(formatPreview(output.colors, preview));
    if (preview.changed) await confirm(`${QUESTION[change.kind]} ${preview.zone}?`);
  }

  const result = await applyChange(client, org, change, { preview, reason, ifMatch });
  output.addToDocument(result);
  if (preview === null) output.print(formatPreview(output.colors, result));
  output.print(verdict(change, result));
  if (wait === null) return EXIT.done;

  const target = { org, zone: result.zone_id, version: result.version, changeId: result.change_id };
  const exitCode =
    change.ordersCertificate && wait.role !== 'dns'
      ? await followIssuance(
          context,
          { client, org },
          result.zone_id,
          wait,
          result.changed ? target : {},
        )
      : await waitAndVerify(client, { ...target, ...wait, all: flags.all }, output);
  if (result.changed && exitCode !== EXIT.done && exitCode !== EXIT.conflict) {
    output.warn('The change itself was saved and is not undone.');
  }
  return exitCode;
}

export function runUpdate(
  context: Context,
  zone: string,
  send: ZoneChange['send'],
): Promise<ExitCode> {
  return runChange(context, { zone, kind: 'update', send });
}

export function changeRequest(
  org: string,
  zone: string,
  { dryRun = false, ifMatch }: { dryRun?: boolean; ifMatch?: IfMatch } = {},
): ChangeRequest {
  return {
    params: { org, zone },
    query: { dry_run: dryRun },
    ifMatch,
    retries: CHANGE_RETRIES,
    timeoutMs: CHANGE_TIMEOUT_MS,
  };
}

/** After a preview, the change applies only to the very zone and version that it showed. */
export async function applyChange(
  client: TidemarkClient,
  org: string,
  change: ZoneChange,
  { preview, reason, ifMatch }: { preview: ChangeResult | null; reason?: string; ifMatch?: number },
): Promise<ChangeResult> {
  const shown = change.kind === 'create' ? null : preview;
  const request = changeRequest(org, shown?.zone_id ?? change.zone, { ifMatch });
  if (shown !== null) request.ifMatch = shown.base_change_id;

  try {
    return await change.send(client, request, reason);
  } catch (error) {
    if (!(error instanceof TidemarkError)) throw error;
    if (shown !== null && (error.status === 412 || error.code === 'not_found')) {
      const message = `${shown.zone} changed while you were reading the diff. Nothing was applied.`;
      throw new CommandError(message, EXIT.conflict);
    }
    if (!error.transient || error.status === 429) throw error;
    const detail = `${error.detail} (It is not known whether the change was saved; \`zones history\` tells.)`;
    throw new TidemarkError({ code: error.code, status: error.status ?? undefined, detail });
  }
}

function verdict({ kind }: ZoneChange, result: ChangeResult): string {
  const zone = printable(result.zone);
  if (!result.changed) return `Nothing to change: ${zone} stays at version ${result.version}.`;
  if (result.dry_run) return `Dry run: this would be version ${result.version} of ${zone}.`;
  if (kind === 'create') return `Created ${zone} at version ${result.version}.`;
  if (kind === 'update') return `Saved version ${result.version} of ${zone}.`;
  return `Deleted ${zone} in version ${result.version}. Its id was ${printable(result.zone_id)}.`;
}
