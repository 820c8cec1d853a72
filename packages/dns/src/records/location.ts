import { DnsError, quote } from '../error.ts';
import { type Fields, parseInteger, type Spelling } from './fields.ts';
import { integerBytes, type Wire } from './wire.ts';

// LOC, RFC 1876. Angles are in thousandths of an arc second, lengths in centimetres.

interface Axis {
  what: string;
  largestDegrees: number;
  positive: string;
  negative: string;
}

const LATITUDE: Axis = { what: 'latitude', largestDegrees: 90, positive: 'N', negative: 'S' };
const LONGITUDE: Axis = { what: 'longitude', largestDegrees: 180, positive: 'E', negative: 'W' };
const ARC_MINUTE = 60_000;
const DEGREE = 60 * ARC_MINUTE;
const WIRE_ZERO_ANGLE = 2 ** 31;
const LOWEST_ALTITUDE_CM = -10_000_000;
const HIGHEST_ALTITUDE_CM = 2 ** 32 - 1 + LOWEST_ALTITUDE_CM;
const LARGEST_EXTENT_CM = 9e9;
const EXTENTS = [
  { what: 'size', defaultCm: 100 },
  { what: 'horizontal precision', defaultCm: 1_000_000 },
  { what: 'vertical precision', defaultCm: 1000 },
];

function spellAngle(angle: number, axis: Axis): string {
  const size = Math.abs(angle);
  const minutes = Math.floor((size % DEGREE) / ARC_MINUTE);
  const seconds = ((size % ARC_MINUTE) / 1000).toFixed(3);
  const side = angle < 0 ? axis.negative : axis.positive;
  return `${Math.floor(size / DEGREE)} ${minutes} ${seconds} ${side}`;
}

function readAngle(fields: Fields, axis: Axis): number {
  const nextIsNumber = (): boolean => /^\d/.test(fields.peek()?.text ?? '');
  const degrees = parseInteger(fields.word(axis.what), axis.what, axis.largestDegrees);
  const minutes = nextIsNumber() ? parseInteger(fields.word('minute'), 'minute', 59) : 0;
  const seconds = nextIsNumber() ? fields.word('second') : '0';
  if (!/^\d+(\.\d{0,3})?$/.test(seconds) || Number(seconds) >= 60) {
    throw new DnsError(`the second ${quote(seconds)} is not from 0 to 59.999`);
  }
  const size = degrees * DEGREE + minutes * ARC_MINUTE + Math.round(Number(seconds) * 1000);
  if (size > axis.largestDegrees * DEGREE) {
    throw new DnsError(`the ${axis.what} is over ${axis.largestDegrees} degrees`);
  }
  const side = fields.word(`side of the ${axis.what}`).toUpperCase();
  if (side !== axis.positive && side !== axis.negative) {
    throw new DnsError(`${quote(side)} is neither ${axis.positive} nor ${axis.negative}`);
  }
  return side === axis.positive ? size : -size;
}

function readLengthCm(fields: Fields, what: string, leastCm: number, mostCm: number): number {
  const text = fields.word(what);
  const lengthCm = Math.round(Number.parseFloat(text) * 100);
  if (!/^-?\d+(\.\d{0,2})?m?$/i.test(text) || lengthCm < leastCm || lengthCm > mostCm) {
    throw new DnsError(
      `the ${what} ${quote(text)} is not from ${leastCm / 100}m to ${mostCm / 100}m`,
    );
  }
  return lengthCm;
}

function spellMetres(lengthCm: number): string {
  return `${(lengthCm / 100).toFixed(2)}m`;
}

function readExtentCm(fields: Fields, what: string): number {
  const lengthCm = readLengthCm(fields, what, 0, LARGEST_EXTENT_CM);
  const lostCm = lengthCm % 10 ** (String(lengthCm).length - 1);
  if (lostCm > 0) {
    fields.notices.push('a LOC size was rounded down: DNS keeps only its first digit');
  }
  return lengthCm - lostCm;
}

/** Its first digit, and its number of zeros. */
function packExtent(lengthCm: number): number {
  const digits = String(lengthCm);
  return Number(digits.charAt(0)) * 16 + digits.length - 1;
}

export function readLocation(fields: Fields): Spelling {
  const [latitude, longitude] = [readAngle(fields, LATITUDE), readAngle(fields, LONGITUDE)];
  const altitudeCm = readLengthCm(fields, 'altitude', LOWEST_ALTITUDE_CM, HIGHEST_ALTITUDE_CM);
  const extentsCm = EXTENTS.map(({ what, defaultCm }) =>
    fields.peek() ? readExtentCm(fields, what) : defaultCm,
  );
  const place = [
    latitude + WIRE_ZERO_ANGLE,
    longitude + WIRE_ZERO_ANGLE,
    altitudeCm - LOWEST_ALTITUDE_CM,
  ];
  fields.addToWire(16, () => [
    0,
    ...extentsCm.map(packExtent),
    ...place.flatMap((number) => integerBytes(number, 32)),
  ]);
  return [
    spellAngle(latitude, LATITUDE),
    spellAngle(longitude, LONGITUDE),
    spellMetres(altitudeCm),
    ...extentsCm.map((lengthCm) => spellMetres(lengthCm).replace('.00', '')),
  ];
}

export function decodeLocation(wire: Wire): Spelling {
  if (wire.integer(8) !== 0) throw new DnsError('only version 0 of LOC is defined');
  const extents = EXTENTS.map(({ what }) => {
    const packed = wire.integer(8);
    const [digit, exponent] = [packed >> 4, packed & 0xf];
    if (digit > 9 || exponent > 9) throw new DnsError(`the ${what} is malformed`);
    return spellMetres(digit * 10 ** exponent);
  });
  return [
    spellAngle(wire.integer(32) - WIRE_ZERO_ANGLE, LATITUDE),
    spellAngle(wire.integer(32) - WIRE_ZERO_ANGLE, LONGITUDE),
    spellMetres(wire.integer(32) + LOWEST_ALTITUDE_CM),
    ...extents,
  ];
}
