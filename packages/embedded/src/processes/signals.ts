import { waitUntil } from '@tidemark/timing';
import { hasCode } from '../files.ts';
import { childrenOf, isRunning, type ProcessIdentity } from './table.ts';

const STOP_GRACE_MS = 20_000;
const KILL_GRACE_MS = 60_000;

async function send(target: ProcessIdentity, signal: NodeJS.Signals): Promise<void> {
  if (!(await isRunning(target))) return;
  try {
    process.kill(target.pid, signal);
  } catch (error) {
    if (!hasCode(error, 'ESRCH')) throw error;
  }
}

function endsWithin(target: ProcessIdentity, timeoutMs: number): Promise<boolean> {
  return waitUntil(async () => !(await isRunning(target)), timeoutMs);
}

/**
 * Signals a process and its children, and returns them. Signalling the process group would not
 * do: each child of Postgres has its own.
 */
export async function signalFamily(
  parent: ProcessIdentity,
  signal: NodeJS.Signals,
): Promise<ProcessIdentity[]> {
  if (!(await isRunning(parent))) return [];
  // A frozen parent starts no child that the listing would miss.
  await send(parent, 'SIGSTOP');
  const family = [...(await childrenOf(parent.pid)), parent];
  for (const member of family) await send(member, signal);
  return family;
}

export async function killFamily(parent: ProcessIdentity): Promise<void> {
  for (const member of await signalFamily(parent, 'SIGKILL')) {
    if (!(await endsWithin(member, KILL_GRACE_MS))) {
      throw new Error(`Process ${member.pid} is still running after SIGKILL.`);
    }
  }
}

/** Asks a server to stop, even a frozen one, and kills it if it does not. */
export async function stopFamily(parent: ProcessIdentity): Promise<void> {
  await signalFamily(parent, 'SIGCONT');
  // For Postgres, Redis and nats-server alike: save and exit without waiting for clients.
  await send(parent, 'SIGINT');
  if (!(await endsWithin(parent, STOP_GRACE_MS))) await killFamily(parent);
}
