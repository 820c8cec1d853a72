import { exec } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../agent/folder-node.ts';
import { runCommand, startCommand, whileRunning } from '../support/processes.ts';
import { edgeClients, INJECTION } from './real-edge.ts';

/** Ten servers share the machine, and each change reloads three sets of WAF rules. */
const HANG_MS = 300_000;

test(
  'the instant --wait exits 0, every real edge of the demo serves the change',
  async () => {
    const data = temporaryFolder();
    const demo = startCommand(['demo', '--real', '--data', data, '--port', '0']);
    onTestFinished(async () => void (await demo.stop()));
    await whileRunning(demo, () => expect(demo.output()).toContain('Press Ctrl-C'));

    const printed = demo
      .output()
      .split('\n')
      .filter((line) => /dig'? \+short|curl /.test(line));
    const outputs = await Promise.all(printed.map((line) => promisify(exec)(line)));
    expect(outputs.map(({ stdout }) => stdout)).toEqual([
      '203.0.113.11\n',
      '203.0.113.11\n',
      'Hello from the origin.\n',
      expect.stringContaining('The request was blocked'),
      'Hello from the origin.\n',
    ]);

    const connection = JSON.parse(readFileSync(join(data, 'connection.json'), 'utf8'));
    expect(connection.edges.map(({ name }) => name)).toEqual(['mad-1', 'fra-1', 'nyc-1']);
    const edges = connection.edges.map((edge) => edgeClients(edge.dns_port, edge.http_port));
    const knot = edgeClients(Number(/Knot .* port (\d+)/.exec(demo.output())[1]), 0);
    const addresses = () =>
      Promise.all([...edges, knot].map((edge) => edge.lookUp('www.example.com')));
    const statuses = (path: string) =>
      Promise.all(edges.map(async (edge) => (await edge.fetch('www.example.com', path)).status));
    const change = async (words: string) => {
      const args = ['ctl', ...words.split(' '), '--yes', '--wait'];
      expect(await runCommand(args, { TIDEMARK_DATA: data })).toMatchObject({ code: 0 });
    };

    await change('records set example.com www/A content=203.0.113.20');
    expect(await addresses()).toEqual(Array(4).fill('203.0.113.20'));

    await change('zones set example.com waf_level=off');
    expect(await statuses(INJECTION)).toEqual([200, 200, 200]);
    await change('zones set example.com waf_level=high');
    expect(await statuses(INJECTION)).toEqual([403, 403, 403]);
    expect(await statuses('/')).toEqual([200, 200, 200]);

    await change('zones set example.com pools=eu,us');
    expect(await addresses()).toEqual(['EREFUSED', ...Array(3).fill('203.0.113.20')]);
    expect(await statuses('/')).toEqual([421, 200, 200]);

    expect((await demo.stop('SIGINT')).code).toBe(0);
    await expect(statuses('/')).rejects.toThrow('ECONNREFUSED');
    expect(await knot.lookUp('www.example.com')).toBe('ECONNREFUSED');
  },
  HANG_MS,
);
