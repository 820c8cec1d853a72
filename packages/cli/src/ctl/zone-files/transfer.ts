import { parseEndpoint } from '@tidemark/contracts';
import {
  DnsError,
  decodeValue,
  normaliseFullName,
  normaliseZoneName,
  type ResourceRecord,
  renderTxt,
  spellGenericData,
  type TsigKey,
  typeOfCode,
} from '@tidemark/dns';
import { isTsigAlgorithm, TSIG_ALGORITHMS, transferZone, tsigKey } from '@tidemark/dns-transport';
import { CommandError } from '../../exit.ts';
import { usageError } from '../failure.ts';
import { checkSize } from './replace-records.ts';

const KEY = /^(?:([\w-]+):)?([\w.-]+):([A-Za-z0-9+/]+=*)$/;

/** As `dig -y` takes it. It is not a flag, which others on the machine could read. */
function readKey(text: string): TsigKey {
  const [, given = 'hmac-sha256', name = '', secret = ''] = KEY.exec(text.trim()) ?? [];
  const algorithm = given.toLowerCase();
  if (name && isTsigAlgorithm(algorithm))
    return tsigKey(normaliseFullName(name), algorithm, secret);
  throw usageError(
    `TIDEMARK_AXFR_KEY must be [algorithm:]name:secret, with ${TSIG_ALGORITHMS.join(', ')}.`,
  );
}

/** What we cannot read stays generic, so that the import says why, as it would of a file. */
function toLine(record: ResourceRecord): string {
  const type = typeOfCode(record.type);
  let value = spellGenericData(record.data);
  try {
    value = type === 'TXT' ? renderTxt(decodeValue(record)) : decodeValue(record);
  } catch (error) {
    if (!(error instanceof DnsError)) throw error;
  }
  return `${record.name}. ${record.ttl} IN ${type} ${value}\n`;
}

/** The zone as a file, from a server that allows this machine to transfer it. */
export async function fetchByTransfer(zone: string, address: string): Promise<Uint8Array> {
  const server =
    parseEndpoint(address) ??
    parseEndpoint(address.includes(':') ? `[${address}]:53` : `${address}:53`);
  if (!server) throw usageError('--axfr must be an IP address, with a port unless that is 53.');
  const { TIDEMARK_AXFR_KEY: keyText } = process.env;
  const transfer = transferZone(
    server,
    normaliseZoneName(zone),
    keyText ? readKey(keyText) : undefined,
  );
  const lines: string[] = [];
  let sizeBytes = 0;
  try {
    for await (const record of transfer) {
      const line = toLine(record);
      lines.push(line);
      sizeBytes += line.length;
      checkSize(sizeBytes);
    }
  } catch (error) {
    throw new CommandError(`Cannot transfer ${zone} from ${address}: ${(error as Error).message}`);
  }
  return Buffer.from(lines.join(''));
}
