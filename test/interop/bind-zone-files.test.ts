import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { guessZoneName, parseZoneFile } from '@tidemark/dns';
import { findPrograms } from '@tidemark/embedded';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { renderZoneFile } from '../support/zone-file.ts';
import { genericRecords } from '../zone-files/generic-records.ts';

const ZONE = 'example.com';
const SAMPLES = fileURLToPath(new URL('../zone-files/samples', import.meta.url));
// Some exporters write what BIND cannot read. It gets the file as the exporter meant it.
const REPAIRS_FOR_BIND = {
  'cloudflare.zone': [/^example\.com\t/m, 'example.com.\t'],
  'godaddy.zone': ['.@\t', '\t'],
  'windows-dns.zone': [/\[AGE:\d+\]/g, ''],
};

let programs: Awaited<ReturnType<typeof findPrograms<'named-checkzone' | 'nsd-checkzone'>>>;
let folder: string;

beforeAll(async () => {
  programs = await findPrograms(['named-checkzone', 'nsd-checkzone']);
  folder = await mkdtemp(join(tmpdir(), 'tidemark-zone-files-'));
});
afterAll(() => rm(folder, { recursive: true, force: true }));

async function dump(program, flags, text) {
  const file = join(await mkdtemp(join(folder, 'run-')), 'zone');
  await writeFile(file, text);
  const options = { env: { ...process.env, ...program.env }, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(program.path, [...flags, ZONE, file], options)).stdout;
}

// "-i none" keeps BIND from looking up the names that the zone points to.
const bindDump = (text) =>
  dump(programs['named-checkzone'], ['-i', 'none', '-k', 'ignore', '-o', '-'], text);
const nsdDump = async (text) =>
  (await dump(programs['nsd-checkzone'], ['-p'], text)).replace(/^zone .* is ok$/m, '');

/** What BIND loads, less what an import is documented to leave out or to spell its own way. */
async function bindRecords(text) {
  const lines = (await bindDump(text)).split('\n').filter((line) => /^[^;\s]/.test(line));
  const records = lines.flatMap((line) => {
    const [, owner, ttl, type, value] = /^(\S+)\s+(\d+)\s+IN\s+(\S+)\s+(.*)$/.exec(line);
    if (['SOA', 'RRSIG', 'NSEC', 'DNSKEY'].includes(type)) return [];
    const strings = value.match(/"(?:\\.|[^"\\])*"|\S+/g);
    const spelled =
      type === 'TXT'
        ? strings.join(' ')
        : strings.map((field) => (field.endsWith('.') ? field.toLowerCase() : field)).join(' ');
    return `${owner.toLowerCase()} ${ttl} ${type} ${spelled}`;
  });
  return [...new Set(records)].sort();
}

const parse = (text) =>
  parseZoneFile(Buffer.from(text), ZONE, { unsigned: true, publishProxied: true }).records;
const render = (records) => renderZoneFile({ name: ZONE, version: 7, records });

describe.each(readdirSync(SAMPLES))('%s', (name) => {
  const text = readFileSync(join(SAMPLES, name), 'utf8');
  const repair = REPAIRS_FOR_BIND[name];
  const forBind = repair ? text.replace(...repair) : text;

  test('is read as BIND reads it', async () => {
    const expected = await bindRecords(forBind);
    const records = parse(text);
    expect(records.flatMap((set) => set.content)).toHaveLength(expected.length);
    expect(await bindRecords(render(records))).toEqual(expected);
    expect(parse(await bindDump(forBind))).toEqual(records);
  });

  test('comes back unchanged from an export, and from NSD', async () => {
    const records = parse(text);
    expect(parse(render(records))).toEqual(records);
    expect(parse(await nsdDump(render(records)))).toEqual(records);
  });

  test('is read alike however it was saved', () => {
    const windows = `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const forms = [
      Buffer.from(windows),
      Buffer.from(windows, 'utf16le'),
      Buffer.from(windows, 'utf16le').swap16(),
      Buffer.from(text, 'utf16le'),
      Buffer.from(text.replaceAll('\n', '\r').trimEnd()),
    ];
    const expected = parseZoneFile(Buffer.from(text), ZONE, {
      unsigned: true,
      publishProxied: true,
    });
    for (const bytes of forms) {
      expect(parseZoneFile(bytes, ZONE, { unsigned: true, publishProxied: true })).toEqual(
        expected,
      );
      expect(guessZoneName(bytes, 'example.com.zone')).toBe(ZONE);
    }
  });
});

test.each([
  ['no records', []],
  ['no apex NS', [{ name: 'www', type: 'A', ttl: 60, content: ['192.0.2.1'] }]],
  [
    'the largest TXT',
    [{ name: 'a', type: 'TXT', ttl: 2 ** 31 - 1, content: ['é'.repeat(32_300)] }],
  ],
])('the export of a zone with %s loads, and comes back unchanged', async (_, records) => {
  expect(parse(await bindDump(render(records)))).toEqual(records);
  expect(parse(await nsdDump(render(records)))).toEqual(records);
});

test('both servers read our spelling of random records as the bytes it came from', async () => {
  const lines = fc
    .sample(genericRecords, { seed: 3597, numRuns: 1500 })
    .map((record, index) => `r${index} 60 ${record}\n`);
  const text = `@ 60 SOA a. b. 1 2 3 4 5\n@ 60 NS ns.example.net.\n${lines.join('')}`;
  const records = parse(text);
  expect(await bindRecords(render(records))).toEqual(await bindRecords(text));
  expect(parse(await bindDump(text))).toEqual(records);
  expect(parse(await nsdDump(render(records)))).toEqual(records);
});

const HEAD = '$TTL 60\n@ SOA ns.example.net. b. 1 2 3 4 5\n@ NS ns.example.net.\n';

test('glue outside the zone is left out as BIND leaves it, with a notice', async () => {
  const text = `${HEAD}ns.example.net. A 192.0.2.53\n  AAAA 2001:db8::53\nwww A 192.0.2.1\n`;
  const { records, notices } = parseZoneFile(Buffer.from(text), ZONE, { unsigned: false });
  const loaded = (await bindDump(text)).replace(/^.*ignoring out-of-zone data.*$/gm, '');
  expect(records).toEqual(parse(loaded));
  expect(notices).toContain('Lines 4, 5: glue outside the zone is left out, as BIND ignores it.');
  expect(() => parse(`${HEAD}www.example.org. A 192.0.2.1\n`)).toThrow('outside the zone');
});

test('the command in the refusal of $INCLUDE makes a file that can be imported', async () => {
  const text = `${HEAD}$INCLUDE hosts.inc\n$GENERATE 1-2 host$ A 192.0.2.$\n`;
  const cwd = await mkdtemp(join(folder, 'run-'));
  await writeFile(join(cwd, 'FILE'), text);
  await writeFile(join(cwd, 'hosts.inc'), 'www A 192.0.2.9\n');
  const refusal = await Promise.resolve(text).then(parse).catch(String);
  const args = /"named-checkzone (.*?)"/.exec(refusal)[1].split(' ');
  const { path, env } = programs['named-checkzone'];
  await promisify(execFile)(path, args, { cwd, env });
  const names = parse(readFileSync(join(cwd, 'flat.zone'))).map(({ name }) => name);
  expect(names).toEqual(['@', 'host1', 'host2', 'www']);
});
