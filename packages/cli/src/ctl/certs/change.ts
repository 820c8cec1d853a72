import { readText } from '@tidemark/agent';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import { connectToChange } from '../connection.ts';
import type { Context } from '../context.ts';
import { parseChangeSettings } from '../values.ts';
import { runUpdate } from '../zones/change.ts';
import { followIssuance } from './follow.ts';

function readPem(flag: string, path = ''): Promise<string> {
  return readText(path).catch((error: NodeJS.ErrnoException) => {
    const isBinary = error.code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    const cause = isBinary
      ? 'it is not PEM text; convert DER or PKCS#12 with openssl'
      : error.message;
    // The value may be a key that was pasted in place of its file's name.
    const isPasted = path.includes('-----');
    throw new CommandError(
      isPasted ? `${flag} takes the name of a file.` : `${flag}: cannot read ${path}: ${cause}`,
    );
  });
}

export async function uploadCertificate(context: Context, zone: string): Promise<ExitCode> {
  const { flags } = context;
  const files = {
    certificate: await readPem('--cert', flags.cert),
    key: await readPem('--key', flags.key),
  };
  return runUpdate(context, zone, (client, request, reason) =>
    client.call('uploadCertificate', { ...request, body: { ...files, now: flags.now, reason } }),
  );
}

export async function renewCertificate(
  { flags, output }: Context,
  zone: string,
): Promise<ExitCode> {
  const { wait } = parseChangeSettings(flags);
  const connection = await connectToChange(flags, zone);
  const status = await connection.client.call('renewCertificate', {
    params: { org: connection.org, zone },
  });
  if (wait) return followIssuance(output, connection, status.zone_id, wait);
  output.done(
    status,
    `Asked for a new certificate. Follow it with: tidemark ctl certs show ${status.zone}`,
  );
  return EXIT.done;
}
