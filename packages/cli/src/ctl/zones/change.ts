import { type TidemarkClient, TidemarkError } from '@tidemark/client';
import type { ChangeResult, Rollout } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { followIssuance } from '../certs/follow.ts';
import {
  connectAsOperator,
  connectToChange,
  connectToOrg,
  type OrgConnection,
} from '../connection.ts';
import type { Context } from '../context.ts';
import { waitAndVerify } from '../propagation/follow-wait.ts';
import { confirm, needsConfirming } from '../terminal/confirm.ts';
import { parseChangeSettings, parseIfVersion, type WaitSettings } from '../values.ts';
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

/** What a direct change and a rollout both answer. */
type Answer = ChangeResult | Rollout;

export interface ZoneChange<Result extends Answer = ChangeResult> {
  zone: string;
  kind: 'create' | 'update' | 'delete' | 'rollout';
  /** It asks for tls=auto or a host of it, so its wait shows how the order goes. */
  ordersCertificate?: boolean;
  /** The operator hands the zone to this organisation. */
  newOrg?: string;
  send(client: TidemarkClient, request: ChangeRequest, reason?: string): Promise<Result>;
}

export interface SavedVersion
  extends Pick<ChangeResult, 'zone_id' | 'zone' | 'version' | 'change_id'> {
  org: string;
}

interface Wording<Result> {
  /** Null if there is nothing to confirm. */
  question(preview: Result): string | null;
  verdict(result: Result): string;
}

function directWording({ kind, newOrg }: ZoneChange): Wording<ChangeResult> {
  return {
    question({ changed, zone }) {
      if (!changed) return null;
      if (kind === 'create') return `Create ${zone}?`;
      return kind === 'delete' ? `Delete the whole zone ${zone}?` : `Apply this to ${zone}?`;
    },
    verdict({ changed, dry_run, zone, zone_id, version }) {
      if (!changed) return `Nothing to change: ${zone} stays at version ${version}.`;
      if (dry_run) return `Dry run: this would be version ${version} of ${zone}.`;
      if (kind === 'create') return `Created ${zone} at version ${version}.`;
      if (newOrg) return `Moved ${zone} to ${newOrg} in version ${version}.`;
      if (kind === 'update') return `Saved version ${version} of ${zone}.`;
      return `Deleted ${zone} in version ${version}. Its id was ${zone_id}.`;
    },
  };
}

/** The steps of every zone change: preview, confirm, apply. With --dry-run, only the first. */
export async function makeChange<Result extends Answer>(
  { flags, output }: Context,
  change: ZoneChange<Result>,
  wording: Wording<Result>,
): Promise<{ connection: OrgConnection; result: Result; wait: WaitSettings | null }> {
  const { reason, wait } = parseChangeSettings(flags);
  const asks = needsConfirming(flags);
  const ifMatch = parseIfVersion(flags);
  const connection = await (change.kind === 'create'
    ? connectToOrg(flags)
    : connectToChange(flags, change.zone));
  // The local `up`'s own organisation is otherwise changed with its write token.
  if (change.newOrg) connection.client = await connectAsOperator();
  const { client, org } = connection;

  const dryRun = changeRequest(org, change.zone, { dryRun: true, ifMatch });
  const preview = asks || flags.dryRun ? await change.send(client, dryRun, reason) : null;
  if (preview && asks) {
    output.warn(formatPreview(output.colors, preview));
    const question = wording.question(preview);
    if (question) await confirm(question);
  }
  const result =
    preview && flags.dryRun
      ? preview
      : await applyChange(client, org, change, { preview, reason, ifMatch });
  output.addToDocument(result);
  if (!asks) output.print(formatPreview(output.colors, result));
  output.printSentence(wording.verdict(result));
  return { connection, result, wait };
}

/** Makes a new version directly, and waits for it if asked to. */
export async function runChange(context: Context, change: ZoneChange): Promise<ExitCode> {
  const { flags, output } = context;
  const { connection, result, wait } = await makeChange(context, change, directWording(change));
  if (flags.exitCode && result.dry_run && result.changed) return EXIT.conflict;
  if (wait === null) return EXIT.done;

  const { client } = connection;
  const org = change.newOrg ?? connection.org;
  const target = { org, zone: result.zone_id, version: result.version, changeId: result.change_id };
  const exitCode =
    change.ordersCertificate && wait.role !== 'dns'
      ? await followIssuance(output, connection, target.zone, wait, result.changed ? target : {})
      : await waitAndVerify(client, { ...target, ...wait }, output);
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
export async function applyChange<Result extends Answer>(
  client: TidemarkClient,
  org: string,
  change: ZoneChange<Result>,
  { preview, reason, ifMatch }: { preview: Result | null; reason?: string; ifMatch?: IfMatch },
): Promise<Result> {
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
    const command = change.kind === 'rollout' ? 'rollouts list' : 'zones history';
    const detail = `${error.detail} (It is not known whether the change was saved; \`${command}\` tells.)`;
    throw new TidemarkError({ code: error.code, status: error.status ?? undefined, detail });
  }
}
