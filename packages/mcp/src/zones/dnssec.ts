import { Dnssec, quote } from '@tidemark/contracts';
import * as z from 'zod';
import { type Tool, ZoneArgument } from '../tool.ts';

const Question = z.strictObject({ zone: ZoneArgument });

export const zoneDnssec: Tool<typeof Question, typeof Dnssec> = {
  name: 'zone_dnssec',
  title: 'Show DNSSEC',
  description:
    "Shows a zone's DNSSEC stage, its next step and its keys. Advise changing a DS record at a registrar " +
    'only to what `ds` says, and never while that is null.',
  input: Question,
  output: Dnssec,
  async run({ zone }, { client, org, signal }) {
    const data = await client.call('getDnssec', { params: { org, zone }, signal });
    const { stage, message, keys, ds, confirmed_until, error } = data;
    const lines = [
      `${data.zone} is in the stage ${stage}. ${message}`,
      ...keys.map((key) => `- ${key.is_old ? 'old ' : ''}${key.role} ${key.tag}, ${key.algorithm}`),
      ...(ds ?? []).map((value) => `The parent should have: DS ${value}`),
    ];
    if (confirmed_until) lines.push(`Every node's signatures are valid until ${confirmed_until}.`);
    if (error) lines.push(`The last check failed: ${quote(error)}`);
    return { lines, data };
  },
};
