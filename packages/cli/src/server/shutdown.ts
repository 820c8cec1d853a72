import { once } from 'node:events';

/** Aborts on Ctrl-C, SIGTERM or a closed terminal. Further signals do not cut the shutdown short. */
export function shutdownSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => controller.abort());
  return controller.signal;
}

/** Other commands end when their output cannot be written. A full disk must not end a server. */
export function ignoreOutputErrors(): void {
  for (const stream of [process.stdout, process.stderr])
    stream.removeAllListeners('error').on('error', () => {});
}

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}

/** Connection attempts to an unreachable store would otherwise keep the process alive. */
export function exitSoon(): void {
  setTimeout(() => process.exit(), 100).unref();
}
