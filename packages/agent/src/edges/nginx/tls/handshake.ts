import { once } from 'node:events';
import { connect, createSecureContext } from 'node:tls';
import type { Endpoint } from '../../../settings/endpoint.ts';

const TIMEOUT_MS = 10_000;
/** Only the fingerprint is judged, so it needs no authorities, which are slow to load. */
const secureContext = createSecureContext({ ca: [] });

/** Throws unless nginx shows the certificate with this fingerprint for the name. */
export async function expectCertificate(
  nginx: Endpoint,
  servername: string,
  fingerprint: string,
): Promise<void> {
  const socket = connect({ ...nginx, servername, secureContext, rejectUnauthorized: false });
  socket.setTimeout(TIMEOUT_MS, () =>
    socket.destroy(new Error(`no answer within ${TIMEOUT_MS / 1000} s`)),
  );
  try {
    await once(socket, 'secureConnect');
    const shown = socket.getPeerX509Certificate()?.fingerprint256.replaceAll(':', '').toLowerCase();
    if (shown !== fingerprint) throw new Error('nginx shows another certificate');
  } finally {
    socket.destroy();
  }
}
