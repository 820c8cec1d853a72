import { open } from 'node:fs/promises';
import { connect, type NetConnectOpts } from 'node:net';
import { basename, dirname } from 'node:path';

const LONGEST_SOCKET_PATH_BYTES = 100;

export interface SocketPath {
  path: string;
  release(): Promise<void>;
}

/** A socket's path may be about 100 bytes. On Linux a deeper one is reached by its open folder. */
export async function shortSocketPath(path: string): Promise<SocketPath> {
  if (Buffer.byteLength(path) <= LONGEST_SOCKET_PATH_BYTES) {
    return { path, release: async () => {} };
  }
  if (process.platform !== 'linux') {
    throw new Error(`${dirname(path)} is too long a path to hold a socket; choose a shorter one`);
  }
  const folder = await open(dirname(path), 'r');
  return { path: `/proc/self/fd/${folder.fd}/${basename(path)}`, release: () => folder.close() };
}

/** Sends a request and reads until the peer closes, or until the answer is complete. */
export function exchange(
  target: NetConnectOpts,
  request: string | Buffer,
  timeoutMs: number,
  isComplete: (received: Buffer) => boolean = () => false,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let received = Buffer.alloc(0);
    const socket = connect(target);
    const finish = (): void => {
      socket.destroy();
      resolve(received);
    };
    socket.setTimeout(timeoutMs, () => {
      socket.destroy(new Error(`no answer within ${timeoutMs / 1000} s`));
    });
    socket.on('data', (chunk: Buffer) => {
      received = Buffer.concat([received, chunk]);
      if (isComplete(received)) finish();
    });
    socket.on('end', finish).on('error', reject);
    if (request.length > 0) socket.write(request);
  });
}

export async function askLocalSocket(
  path: string,
  request: string,
  timeoutMs: number,
): Promise<string> {
  const socket = await shortSocketPath(path);
  try {
    return (await exchange({ path: socket.path }, request, timeoutMs)).toString();
  } finally {
    await socket.release();
  }
}
