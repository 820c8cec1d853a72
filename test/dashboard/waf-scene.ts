import type { WafMatch } from '@tidemark/contracts';
import { expect } from 'vitest';
import { eventually } from '../support/processes.ts';
import type { Stack } from '../support/stack.ts';

export function requestId(number: number): string {
  return number.toString(16).padStart(32, 'a');
}

export function matchOf(request: number, fields: Partial<WafMatch> = {}): WafMatch {
  return {
    request_id: requestId(request),
    blocked: true,
    rule: 942100,
    message: 'SQL injection',
    field: 'ARGS:q',
    method: 'GET',
    path: '/find',
    ...fields,
  };
}

/** Reports as a node does, and waits until the gateway has stored it. The last match is the newest. */
export async function reportMatches(
  stack: Stack,
  { token }: { token: string },
  zoneId: string,
  matches: WafMatch[],
): Promise<void> {
  const events = matches.map((match) => ({ ...match, zone_id: zoneId }));
  const answer = await stack.request('POST', '/v1/edge/waf-events', { token, body: { events } });
  expect(answer.status).toBe(204);
  const params = { org: stack.org, zone: zoneId };
  await eventually(async () => {
    const { items } = await stack.client.call('listWafEvents', { params });
    expect(items[0]).toMatchObject(matches[matches.length - 1]);
  });
}
