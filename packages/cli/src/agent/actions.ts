import { setFlagsFromString } from 'node:v8';
import {
  type AgentStatus,
  drainSelf,
  forceResume,
  leaveFleet,
  parseSettings,
  readAgentStatus,
  readSettingsFile,
  resumeSelf,
  type SecondaryKind,
  SettingsError,
  type SettingsInput,
  secondaryConfig,
  startAgent,
} from '@tidemark/agent';
import { printable } from '@tidemark/contracts';
import { waitUntil } from '@tidemark/timing';
import { pino } from 'pino';
import { parseDuration } from '../ctl/values.ts';
import { CommandError, EXIT } from '../exit.ts';

const REJECTIONS_SHOWN = 10;
/** Long enough for an agent that does not hold its polls. */
const DRAIN_NOTICE_MS = 45_000;

export interface AgentFlags extends SettingsInput {
  config?: string;
  tokenFile?: string;
  json?: boolean;
}

function asUsageError(error: unknown): never {
  throw error instanceof SettingsError ? new CommandError(error.message, EXIT.usage) : error;
}

function toSettingName(flag: string): string {
  return flag.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** Flags win over the file, and the file over the environment. */
async function gatherSettings(flags: AgentFlags, defaultState?: string): Promise<SettingsInput> {
  const { config, tokenFile, json: _json, ...others } = flags;
  const named = Object.fromEntries(
    Object.entries(others).map(([flag, value]) => [toSettingName(flag), value]),
  );
  try {
    const input: SettingsInput = config === undefined ? {} : await readSettingsFile(config);
    if (named.token !== undefined || tokenFile !== undefined) {
      // A token given by either flag replaces the file's, whichever way the file gives it.
      input.token = undefined;
      input.token_file = tokenFile;
    }
    Object.assign(input, named);

    const { TIDEMARK_URL, TIDEMARK_TOKEN, OPENWAF_TOKEN } = process.env;
    if (input.url === undefined) input.url = TIDEMARK_URL || undefined;
    if (input.token_file === undefined)
      input.token ??= TIDEMARK_TOKEN || OPENWAF_TOKEN || undefined;
    if (input.dir === undefined) input.state ??= defaultState;
    parseSettings(input);
    return input;
  } catch (error) {
    return asUsageError(error);
  }
}

export async function runAgent(flags: AgentFlags): Promise<void> {
  const logger = pino({
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
  });
  const agent = startAgent({ ...(await gatherSettings(flags)), logger });
  // On a large machine V8 lets garbage grow to three times what is in use, and a primary holds much.
  if (agent.settings.primary) setFlagsFromString('--heap-growing-percent=50');
  async function reload(): Promise<void> {
    try {
      agent.reload(await gatherSettings(flags));
    } catch (error) {
      logger.warn(
        { reason: (error as Error).message },
        'cannot use the new settings; keeping the old',
      );
    }
  }
  process.once('SIGINT', agent.stop).once('SIGTERM', agent.stop);
  process.on('SIGHUP', reload).on('SIGUSR2', agent.detach);
  const end = await agent.done.catch(asUsageError);
  logger.info({}, end === 'detached' ? 'stopped, and left the servers running' : 'stopped');
}

function describeStatus(status: AgentStatus): string[] {
  const { serving, zones, rejected, error, control_plane_error } = status;
  const lines = [
    serving ? `Serving. Zones: ${zones}, refused: ${rejected.length}.` : 'Not serving.',
  ];
  if (status.pending > 0) lines.push(`Zones still being applied: ${status.pending}.`);
  if (status.drained) lines.push('Drained: its health check fails.');
  if (error !== null) lines.push(`Error: ${error}`);
  if (control_plane_error !== null) lines.push(`Cannot poll: ${control_plane_error}`);
  for (const { zone, reason } of rejected.slice(0, REJECTIONS_SHOWN)) {
    lines.push(`  ${zone}: ${reason}`);
  }
  return lines;
}

export async function showStatus(flags: AgentFlags): Promise<void> {
  const { state } = parseSettings(await gatherSettings(flags));
  const status = await readAgentStatus(state);
  if (status === null) throw new CommandError(`no agent is running on the state folder ${state}`);
  console.log(
    flags.json ? JSON.stringify(status) : describeStatus(status).map(printable).join('\n'),
  );
  if (!status.serving || status.error !== null) process.exitCode = EXIT.error;
}

export async function printSecondaryConfig(
  name: string,
  { for: kind, ...flags }: AgentFlags & { for: SecondaryKind },
): Promise<void> {
  const settings = parseSettings(await gatherSettings(flags));
  process.stdout.write(await secondaryConfig(settings, name, kind).catch(asUsageError));
}

export async function leave(flags: AgentFlags): Promise<void> {
  // A node that was given its own token needs no state folder to leave.
  const settings = parseSettings(await gatherSettings(flags, '.'));
  const outcome = await leaveFleet(settings).catch(asUsageError);
  console.log(
    outcome === 'left' ? 'This node has left the fleet.' : 'This node is already revoked.',
  );
}

/** Returns once a running agent's health check fails, so that a script can go on to stop it. */
export async function drain({
  for: duration,
  reason,
  ...flags
}: AgentFlags & { for: string; reason?: string }): Promise<void> {
  parseDuration('--for', duration);
  const settings = parseSettings(await gatherSettings(flags, '.'));
  const node = await drainSelf(settings, { for: duration, reason }).catch(asUsageError);
  console.log(`This node is drained until ${node.maintenance?.until}.`);
  const hasNoticed = async (): Promise<boolean> =>
    (await readAgentStatus(settings.state))?.healthy !== true;
  if (!(await waitUntil(hasNoticed, DRAIN_NOTICE_MS))) {
    throw new CommandError(
      'the running agent has not heard of it, so its health check still passes',
    );
  }
}

export async function resume({ force, ...flags }: AgentFlags & { force?: boolean }): Promise<void> {
  const settings = parseSettings(await gatherSettings(flags, force ? undefined : '.'));
  if (force) await forceResume(settings.state);
  const { name, maintenance } = await resumeSelf(settings).catch(asUsageError);
  console.log(
    maintenance
      ? `An operator has drained this node until ${maintenance.until}. To end that: tidemark ctl nodes resume ${name}`
      : 'This node counts again. Its health check passes once it has caught up.',
  );
}
