import { writeFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Launch } from '../../support/processes.ts';

/** A node that is behind is soon `lagging`, and a busy machine makes none `offline`. */
export const TIMING = {
  TIDEMARK_POLL_INTERVAL: '1s',
  TIDEMARK_LAGGING_AFTER: '2s',
  TIDEMARK_OFFLINE_AFTER: '1h',
};

export const BLOCKED_ADDRESS = '192.0.2.66';
const CHECK = `! grep -qF ${BLOCKED_ADDRESS} "$TIDEMARK_FILE" || { echo 'on a blocklist' >&2; exit 1; }`;

interface ControlPlane {
  url: string;
  /** The agents' folders go here. */
  dir: string;
  token: string;
  operatorToken: string;
}

/** Someone who drives a control plane with one build of the CLI. */
export function userOf(plane: ControlPlane, cli: Launch) {
  function start(line: string, token = plane.token) {
    const env = { TIDEMARK_URL: plane.url, TIDEMARK_TOKEN: token };
    const command = cli(['ctl', ...line.split(' ')], env);
    onTestFinished(() => void command.stop('SIGKILL'));
    return command;
  }

  /** Fails unless the command exits with `code`. Returns all that it printed. */
  async function ctl(line: string, { code = 0, token = plane.token } = {}) {
    const command = start(line, token);
    const finished = await command.finished;
    expect(finished.code, `ctl ${line}\n${command.output()}`).toBe(code);
    return command.output();
  }

  async function json(line: string, token = plane.token) {
    const { code, stdout, stderr } = await start(`${line} --json`, token).finished;
    expect(code, `ctl ${line}\n${stderr}`).toBe(0);
    return JSON.parse(stdout);
  }

  /** Its agent rejects a zone that has the blocked address, and is killed when the test ends. */
  async function addNode(name: string, pool: string) {
    const created = await json(`nodes create ${name} --pool ${pool} --yes`, plane.operatorToken);
    const dir = join(plane.dir, name);
    return {
      startAgent(launch: Launch, settings = {}) {
        writeFileSync(`${dir}.json`, JSON.stringify(settings));
        const env = { TIDEMARK_URL: plane.url, TIDEMARK_TOKEN: created.token };
        const agent = launch(
          ['agent', '--dir', dir, '--check', CHECK, '--config', `${dir}.json`],
          env,
        );
        onTestFinished(async () => void (await agent.stop('SIGKILL')));
        return agent;
      },
      served: (zone: string) => readFile(join(dir, `${zone}.json`), 'utf8'),
      zoneFile: (zone: string) => readFile(join(dir, `${zone}.zone`), 'utf8'),
      files: () => readdir(dir),
    };
  }

  return {
    start,
    ctl,
    json,
    ctlAsOperator: (line: string) => ctl(line, { token: plane.operatorToken }),
    addNode,
  };
}
