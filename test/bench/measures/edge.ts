import { freePort } from '@tidemark/embedded';
import { zoneName } from '../seed.ts';
import { grantKeys, proxyZones, startEdge } from '../systems/edge.ts';
import { startSecureRollouts } from '../systems/in-use.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatMs,
  formatRatio,
  formatSpread,
  Scope,
  spreadOf,
  timeMs,
} from '../tools.ts';

const DNS_CHANGES = 30;
const WAF_CHANGES = 3;

function measureAt(zones: number) {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: 1, zones });
    const { stack, tokens, waitFor, changeAndWait } = tidemark;
    // No request is made, so nothing needs to listen at the origin.
    await proxyZones(tidemark, zones, `http://127.0.0.1:${await freePort()}`);
    await grantKeys(tidemark);

    // Through the ingress, since keys come from config.
    await startEdge(scope, stack.url, tokens[0], { listen_tls: `127.0.0.1:${await freePort()}` });
    await waitFor(zoneName(0), 2);
    await startSecureRollouts(scope, tidemark, 'default');

    const dns: number[] = [];
    for (let change = 0; change < DNS_CHANGES; change++) dns.push(await timeMs(changeAndWait));
    const waf: number[] = [];
    for (let change = 0; change < WAF_CHANGES; change++) {
      const params = { org: stack.org, zone: zoneName(0) };
      const body = { settings: { waf_level: change % 2 === 0 ? 'high' : 'low' } } as const;
      waf.push(
        await timeMs(async () =>
          waitFor(zoneName(0), (await stack.client.call('updateZone', { params, body })).version),
        ),
      );
    }
    return { dns: spreadOf(dns), waf: spreadOf(waf) };
  });
}

export async function measureEdge(): Promise<Finding[]> {
  const [few, many] = [await measureAt(10), await measureAt(8000)];
  const ratio = many.dns.median / few.dns.median;
  return [
    {
      measure:
        'One edge with NSD and nginx, 8,000 zones against 10: a DNS change that adds no host',
      result: `${formatRatio(ratio)}: ${formatSpread(many.dns)} against ${formatSpread(few.dns)}`,
      target: '≤ 2×',
      met: ratio <= 2,
    },
    {
      measure: '… a WAF change',
      result: `${formatMs(many.waf.median)} against ${formatMs(few.waf.median)}`,
    },
  ];
}
