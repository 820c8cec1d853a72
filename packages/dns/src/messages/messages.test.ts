import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DnsError } from '../error.ts';
import { joinLabels, spellLabel } from '../names/labels.ts';
import { FORMATS } from '../records/formats.ts';
import { normaliseValue, readTypedValue } from '../records/values.ts';
import { decodeMessage } from './decode.ts';
import { encodeMessage } from './encode.ts';
import { decodeValue, encodeValue, isLaterSerial } from './records.ts';
import { TsigExchange } from './tsig.ts';

// FUZZ_RUNS=1000000 makes a long run of these.
const RUNS = { seed: 31, numRuns: Number(process.env.FUZZ_RUNS ?? 1000) };
const LONG = { timeout: 3_600_000 };

const upTo = (bits: number) => fc.integer({ min: 0, max: 2 ** bits - 1 });
const label = fc.oneof(
  fc.constantFrom('a', 'example', '*', '_tcp'),
  fc.uint8Array({ minLength: 1, maxLength: 20 }).map(spellLabel),
);
const name = fc.array(label, { maxLength: 5 }).map(joinLabels);
const question = {
  name,
  type: fc.constantFrom(1, 16, 65, 65280),
  class: fc.constantFrom(1, 254, 255),
};
const record = fc.oneof(
  fc.record({ ...question, ttl: upTo(32), data: fc.uint8Array({ maxLength: 40 }) }),
  fc.record({
    ...question,
    type: fc.constant(15),
    ttl: upTo(32),
    data: name.map((target) => encodeValue('MX', `10 ${target}.`)),
  }),
);
const records = fc.array(record, { maxLength: 4 });
const message = fc.record({
  id: upTo(16),
  opcode: upTo(4),
  rcode: upTo(12),
  isResponse: fc.boolean(),
  isAuthoritative: fc.boolean(),
  isTruncated: fc.boolean(),
  wantsRecursion: fc.boolean(),
  questions: fc.array(fc.record(question), { maxLength: 2 }),
  answers: records,
  authorities: records,
  additionals: records,
  edns: fc.record({ udpBytes: upTo(16), version: upTo(8), errorText: fc.string() }),
});

const key = {
  name: 'key',
  algorithm: 'hmac-sha256',
  hmac: (data: Uint8Array) => createHmac('sha256', 'secret').update(data).digest(),
};
const verify = (bytes: Uint8Array, nowSeconds = 1000, exchange = new TsigExchange(key)) =>
  exchange.verify(bytes, decodeMessage(bytes), nowSeconds);

function orRefusal<Result>(read: () => Result): Result | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof DnsError) return null;
    throw error;
  }
}

test('a message reads back as it was written', LONG, () => {
  const property = fc.property(message, (given) => {
    expect(decodeMessage(encodeMessage(given))).toEqual(given);
  });
  fc.assert(property, RUNS);
});

test.each([...FORMATS])(
  'a value of %s reads back, and has the size that is counted for it',
  (type, { code, example }) => {
    const written = example
      .replace('<64 hexadecimal digits>', 'ab'.repeat(32))
      .replace('<base64>', 'AAECAw==');
    const value = normaliseValue(type, written, 'example.com');
    const data = encodeValue(type, value);
    expect([decodeValue({ type: code, data }), data.length]).toEqual([
      value,
      readTypedValue(type, value, '').wireBytes,
    ]);
  },
);

test(
  'a damaged message is read or refused, and a changed one never passes for signed',
  LONG,
  () => {
    const damage = fc.array(
      fc.tuple(fc.nat(), fc.oneof(upTo(8), fc.constantFrom(0, 6, 12, 63, 0xc0, 0xff))),
      { minLength: 1, maxLength: 4 },
    );
    const property = fc.property(message, damage, fc.nat(12), (given, changes, cut) => {
      const unsigned = encodeMessage(given);
      const signed = new TsigExchange(key).sign(unsigned, 1000);
      const bytes = signed.slice(0, cut > 10 ? -cut : undefined);
      for (const [place, byte] of changes) bytes[place % bytes.length] = byte;
      const read = orRefusal(() => decodeMessage(bytes));
      if (!read) return;
      for (const each of [...read.answers, ...read.authorities]) orRefusal(() => decodeValue(each));
      // The id may be changed on the way.
      if (verify(bytes) === null)
        expect(bytes.subarray(2, unsigned.length)).toEqual(signed.subarray(2, unsigned.length));
    });
    fc.assert(property, RUNS);
  },
);

test('any data of any type is read or refused, and what is read can be written', LONG, () => {
  const types = fc.constantFrom(...FORMATS, ['TXT', { code: 16 }] as const);
  const data = fc
    .array(fc.oneof(upTo(2), upTo(8)), { maxLength: 24, size: 'max' })
    .map((bytes) => Uint8Array.from(bytes));
  const property = fc.property(types, data, ([type, { code }], bytes) => {
    const value = orRefusal(() => decodeValue({ type: code, data: bytes }));
    if (value !== null)
      expect(decodeValue({ type: code, data: encodeValue(type, value) })).toBe(value);
  });
  fc.assert(property, RUNS);
});

const withQuestions = (count: number, ...bytes: number[]) =>
  Uint8Array.from([0, 0, 0, 0, count >> 8, count & 255, 0, 0, 0, 0, 0, 0, ...bytes]);

test.each([
  ['a pointer to itself', withQuestions(1, 0xc0, 12, 0, 1, 0, 1), 'does not end'],
  ['a loop through a label', withQuestions(1, 1, 97, 0xc0, 12, 0, 1, 0, 1), 'does not end'],
  [
    'a name of 257 bytes',
    withQuestions(1, ...Array(128).fill([1, 97]).flat(), 0, 0, 1, 0, 1),
    'too long',
  ],
  ['more questions than bytes', withQuestions(65_535, 0, 0, 1, 0, 1), 'does not end'],
  ['bytes after its end', withQuestions(0, 0), 'too long'],
])('a message with %s is refused', (_kind, bytes, cause) => {
  expect(() => decodeMessage(bytes)).toThrow(cause);
});

test('a signature holds for five minutes, and each response for its own request and place', () => {
  const [client, server] = [new TsigExchange(key), new TsigExchange(key)];
  const request = client.sign(encodeMessage({ id: 1 }), 1000);
  expect([700, 1300, 699, 1301].map((nowSeconds) => verify(request, nowSeconds))).toEqual([
    null,
    null,
    'BADTIME',
    'BADTIME',
  ]);
  expect(verify(request, 1000, new TsigExchange({ ...key, name: 'other' }))).toBe('BADKEY');
  expect(verify(encodeMessage({ id: 1 }))).toBe('BADSIG');

  verify(request, 1000, server);
  const [first, , third] = [1, 2, 3].map(() =>
    server.sign(encodeMessage({ id: 1, isResponse: true }), 1000),
  );
  expect([verify(first), verify(first, 1000, client), verify(third, 1000, client)]).toEqual([
    'BADSIG',
    null,
    'BADSIG',
  ]);
});

test('serials wrap', () => {
  expect([isLaterSerial(1, 2 ** 32 - 1), isLaterSerial(4e9, 1.8e9), isLaterSerial(5, 5)]).toEqual([
    true,
    false,
    false,
  ]);
});

test('reading a message of pointers to a long name takes no more bytes than it has', () => {
  const longName = [...Array(127).fill([1, 97]).flat(), 0];
  const record = [0xc0, 12, 0, 17, 0, 1, 0, 0, 0, 0, 0, 4, 0xc0, 12, 0xc0, 12];
  const bytes = withQuestions(1, ...longName, 0, 1, 0, 1, ...Array(4000).fill(record).flat());
  new DataView(bytes.buffer).setUint16(6, 4000);
  const before = process.memoryUsage().arrayBuffers;
  const { answers } = decodeMessage(bytes);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(bytes.length);
  expect([...answers[3999].data]).toEqual([...longName, ...longName]);
});
