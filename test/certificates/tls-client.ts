import { once } from 'node:events';
import { connect as connectHttp2 } from 'node:http2';
import { text } from 'node:stream/consumers';
import { type ConnectionOptions, connect } from 'node:tls';

interface Edge {
  httpsPort: number;
}

function open({ httpsPort }: Edge, servername: string | undefined, options: ConnectionOptions) {
  return connect({ host: '127.0.0.1', port: httpsPort, servername, ...options });
}

/** The fingerprint of the certificate, which must verify if `options` has a `ca`. */
export async function handshake(
  edge: Edge,
  host: string | undefined,
  options: ConnectionOptions = {},
) {
  const socket = open(edge, host, { rejectUnauthorized: options.ca !== undefined, ...options });
  try {
    await once(socket, 'secureConnect');
    return socket.getPeerCertificate().fingerprint256.replaceAll(':', '').toLowerCase();
  } finally {
    socket.destroy();
  }
}

export async function getOverHttp2(
  edge: Edge,
  host: string,
  path: string,
  ca: string,
  authority = host,
) {
  const createConnection = () => open(edge, host, { ca, ALPNProtocols: ['h2'] });
  const session = connectHttp2(`https://${authority}`, { createConnection }).on('error', () => {});
  try {
    const request = session.request({ ':path': path, accept: '*/*', 'user-agent': 'test' });
    const [headers] = await once(request, 'response');
    return { status: headers[':status'], body: await text(request) };
  } finally {
    session.destroy();
  }
}
