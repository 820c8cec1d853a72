import { describeIssuance, isOutage, type WaitOptions } from '@tidemark/client';
import { pause } from '@tidemark/timing';
import { EXIT, type ExitCode } from '../../exit.ts';
import type { OrgConnection } from '../connection.ts';
import { waitAndVerify } from '../propagation/follow-wait.ts';
import { formatDuration, listNames } from '../terminal/format.ts';
import type { Output } from '../terminal/output.ts';
import type { WaitSettings } from '../values.ts';
import { describeExpiry } from './read.ts';

const ASK_EVERY_MS = 500;

/** Waits until the zone has the certificate that it needs, and then until every node serves that. */
export async function followIssuance(
  output: Output,
  { client, org }: OrgConnection,
  zone: string,
  wait: WaitSettings,
  change: Pick<WaitOptions, 'version' | 'changeId'> = {},
): Promise<ExitCode> {
  const params = { org, zone };
  const startedMs = performance.now();
  let lastError: string | null = null;
  output.warn('Waiting for the certificate…');
  while (performance.now() - startedMs < wait.timeoutMs) {
    const status = await client.call('getCertificate', { params }).catch((error: unknown) => {
      // Null while the server is away.
      if (isOutage(error, false)) return null;
      throw error;
    });
    if (status) {
      const { issuance, certificate } = status;
      output.addToDocument({ certificate: status });
      if (!issuance) {
        output.warnSentence(`${status.zone} no longer has tls=auto.`);
        return EXIT.conflict;
      }
      if (issuance.state === 'idle' && certificate) {
        const names = listNames(certificate.names);
        output.printSentence(`Issued for ${names}, until ${describeExpiry(certificate)}.`);
        const target = { org, zone: status.zone_id };
        const spentMs = performance.now() - startedMs;
        return waitAndVerify(client, { ...target, ...change, ...wait, spentMs }, output);
      }
      if (issuance.state === 'failing') {
        if (issuance.error !== lastError) output.warnSentence(describeIssuance(issuance));
        lastError = issuance.error;
        if (wait.failFast || issuance.retry_at === null) break;
      }
    }
    await pause(ASK_EVERY_MS);
  }
  const waited = formatDuration(performance.now() - startedMs);
  output.warnSentence(
    `No certificate was issued in ${waited}. \`certs show\` follows the attempts.`,
    'red',
  );
  output.addToDocument({ wait: { outcome: 'timeout', error: lastError } });
  return EXIT.timeout;
}
