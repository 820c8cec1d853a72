import { quote } from '@tidemark/dns';
import { Route53Error } from './errors.ts';

// Clients allow a zone's id 32 characters, so its UUID is written in base 36.

const HOSTED_ZONE_ID = /^(?:\/hostedzone\/)?Z([0-9A-Z]{25})$/;

export function hostedZoneIdOf(zoneId: string): string {
  const number = BigInt(`0x${zoneId.replaceAll('-', '')}`);
  return `Z${number.toString(36).toUpperCase().padStart(25, '0')}`;
}

export function noSuchHostedZone(id: string): Route53Error {
  return new Route53Error('NoSuchHostedZone', `No hosted zone found with ID: ${quote(id)}`);
}

export function zoneIdOf(hostedZoneId: string): string {
  const [, digits = ''] = HOSTED_ZONE_ID.exec(hostedZoneId) ?? [];
  let number = 0n;
  for (const digit of digits) number = number * 36n + BigInt(Number.parseInt(digit, 36));
  const hex = number.toString(16).padStart(32, '0');
  if (!digits || hex.length > 32) throw noSuchHostedZone(hostedZoneId);
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
