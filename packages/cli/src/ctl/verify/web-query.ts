import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { TLSSocket } from 'node:tls';
import { CHECK_HEADER, type Endpoint, type Lookup, MISDIRECTED } from '@tidemark/contracts';
import { covers } from '@tidemark/dns';

const WEB_TIMEOUT_MS = 5000;
const LONGEST_HEADERS_BYTES = 256 * 1024;
const TO_HTTPS = 308;

/** The statuses with which an edge says that it cannot do its job. */
const EDGE_FAILURES: Record<number, string> = {
  [MISDIRECTED]: 'it does not proxy this host',
  502: 'it cannot reach the origin',
  504: 'the origin does not answer it',
  508: 'the origin is an edge',
};

export interface WebAnswer {
  /** Null when the handshake failed. */
  status: number | null;
  fingerprint: string | null;
}

export async function askOverWeb(
  protocol: 'http' | 'https',
  edge: Endpoint,
  host: string,
): Promise<WebAnswer> {
  const request = (protocol === 'https' ? https : http).request({
    ...edge,
    method: 'HEAD',
    headers: { host, accept: '*/*', 'user-agent': 'Tidemark verify', [CHECK_HEADER]: '1' },
    agent: false,
    // The certificate is compared with the zone's own, which no authority need have signed.
    rejectUnauthorized: false,
    maxHeaderSize: LONGEST_HEADERS_BYTES,
    signal: AbortSignal.timeout(WEB_TIMEOUT_MS),
  });
  request.on('error', () => {}).end();
  try {
    const [{ statusCode, socket }] = (await once(request, 'response')) as [http.IncomingMessage];
    const shown = socket instanceof TLSSocket ? socket.getPeerCertificate().fingerprint256 : null;
    return {
      status: statusCode ?? null,
      fingerprint: shown?.replaceAll(':', '').toLowerCase() ?? null,
    };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPROTO') throw error;
    return { status: null, fingerprint: null };
  } finally {
    request.destroy();
  }
}

function describeCertificate(fingerprint: string): string {
  return `certificate ${fingerprint.slice(0, 16)}`;
}

export function describeWebAnswer({ status, fingerprint }: WebAnswer): string {
  if (status === null) return 'a failed handshake';
  const failure = EDGE_FAILURES[status] ? `: ${EDGE_FAILURES[status]}` : '';
  return `${fingerprint ? `${describeCertificate(fingerprint)}, ` : ''}status ${status}${failure}`;
}

export function isSecured(web: Lookup['web'], host: string): boolean {
  return covers(web?.certificate?.names ?? [], host);
}

/** What the origin answers is its own business. */
export function judgeWebAnswer(
  protocol: 'http' | 'https',
  host: string,
  { status, fingerprint }: WebAnswer,
  { web, web_before }: Lookup,
): { expected: string; isRight: boolean } {
  if (!web?.hosts.includes(host)) {
    return {
      expected: 'that it is not proxied',
      isRight: status === null || status === MISDIRECTED,
    };
  }
  const isProxied = status !== null && !EDGE_FAILURES[status];
  const wanted = isSecured(web, host) ? web.certificate?.fingerprint : undefined;
  if (protocol === 'https') {
    if (!wanted) return { expected: 'no certificate', isRight: fingerprint === null };
    return { expected: describeCertificate(wanted), isRight: isProxied && fingerprint === wanted };
  }
  if (wanted && web.force_https)
    return { expected: 'a redirect to HTTPS', isRight: status === TO_HTTPS };
  const isOldRedirect = status === TO_HTTPS && web_before?.force_https === true && !web.force_https;
  return { expected: "the origin's answer", isRight: isProxied && !isOldRedirect };
}
