import { expect, test } from 'vitest';
import { whyRefused } from './addresses.ts';

// These only judge the text of a URL. Nothing is connected to.

const isRefused = (host: string, allowed: string[] = []) =>
  whyRefused(new URL(`http://${host}/`), allowed) !== null;

test.for([
  '127.0.0.1',
  '2130706433',
  '0x7f.1',
  '0.0.0.0',
  '10.0.0.1',
  '100.64.0.1',
  '169.254.0.1',
  '192.168.0.1',
  '224.0.0.1',
  '[::1]',
  '[::]',
  '[::ffff:10.0.0.1]',
  '[::a00:1]',
  '[64:ff9b::a00:1]',
  '[2002:a00:1::]',
  '[fd00::1]',
  '[fe80::1]',
])('%s is not public', (host) => {
  expect(isRefused(host)).toBe(true);
});

test('public addresses and allowed ranges pass', () => {
  expect([isRefused('93.184.216.34'), isRefused('[2606:4700::1]')]).toEqual([false, false]);
  const allowed = ['10.1.0.0/16'];
  expect([isRefused('10.1.2.3', allowed), isRefused('10.2.0.1', allowed)]).toEqual([false, true]);
});
