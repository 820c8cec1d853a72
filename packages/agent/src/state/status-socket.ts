import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import * as z from 'zod';
import { hasCode } from '../system/errors.ts';
import { parseJson } from '../system/files.ts';
import { askLocalSocket, shortSocketPath } from '../system/sockets.ts';

// A running agent listens on a socket in its state folder, which serves as its lock and answers
// status requests. The kernel closes it however the agent dies, so neither can go stale.

const SOCKET_NAME = /^agent-[0-9a-f]{8}\.sock$/;
const ANSWER_TIMEOUT_MS = 5000;

export const AgentStatus = z.object({
  serving: z.boolean(),
  healthy: z.boolean().default(false),
  drained: z.boolean().default(false),
  pid: z.int(),
  zones: z.int(),
  /** Zones that it is still applying. */
  pending: z.int().default(0),
  rejected: z.array(z.object({ zone: z.string(), reason: z.string() })),
  error: z.string().nullable(),
  control_plane_error: z.string().nullable(),
});
export type AgentStatus = z.output<typeof AgentStatus>;

async function socketsIn(folder: string): Promise<string[]> {
  const files = await readdir(folder).catch((error) => {
    if (hasCode(error, 'ENOENT')) return [];
    throw error;
  });
  return files.filter((file) => SOCKET_NAME.test(file)).map((file) => join(folder, file));
}

/** Null when nobody listens there. */
async function ask(socket: string): Promise<string | null> {
  try {
    return await askLocalSocket(socket, '', ANSWER_TIMEOUT_MS);
  } catch (error) {
    if (hasCode(error, 'ECONNREFUSED', 'ENOENT')) return null;
    throw error;
  }
}

/** Null when no agent is running on this state folder. */
export async function readAgentStatus(folder: string): Promise<AgentStatus | null> {
  for (const socket of await socketsIn(folder)) {
    const status = parseJson(AgentStatus, await ask(socket));
    if (status) return status;
  }
  return null;
}

export interface StateLock {
  /** False once its socket has been deleted, as with the whole folder. */
  isHeld(): boolean;
  release(): Promise<void>;
}

/** Locks the state folder for this agent. */
export async function lockStateFolder(
  folder: string,
  status: () => AgentStatus,
): Promise<StateLock> {
  const ownPath = join(folder, `agent-${randomBytes(4).toString('hex')}.sock`);
  const own = await shortSocketPath(ownPath);
  const server = createServer((client) => {
    client.on('error', () => {}).end(JSON.stringify(status()), () => client.destroy());
  });
  const release = async (): Promise<void> => {
    await new Promise((resolve) => server.close(resolve));
    await own.release();
  };

  try {
    // Listen first and check second, so that two agents starting together cannot both win.
    await once(server.listen(own.path), 'listening');
    for (const other of await socketsIn(folder)) {
      if (other === ownPath) continue;
      const answer = await ask(other).catch(() => 'alive, but not answering');
      if (answer !== null) throw new Error(`another agent is using the state folder ${folder}`);
      await rm(other, { force: true });
    }
  } catch (error) {
    await release();
    throw error;
  }
  return { isHeld: () => existsSync(ownPath), release };
}
