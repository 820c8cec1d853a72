import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type AgentOptions, type RunningAgent, startAgent } from '@tidemark/agent';
import type { ZoneBody } from '@tidemark/contracts';
import { onTestFinished } from 'vitest';
import { ScriptedGateway } from './scripted-gateway.ts';

export const REFUSE_BAD_FILE = 'if grep -q BAD "$1"; then echo "$2 has a bad record"; exit 1; fi';
export const REFUSE_BAD_FOLDER = 'if grep -rq BAD "$TIDEMARK_DIR"; then echo no >&2; exit 1; fi';

export function temporaryFolder(prefix = 'tidemark agent '): string {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function startForTest(options: AgentOptions): RunningAgent {
  const agent = startAgent(options);
  onTestFinished(() => agent.stop());
  return agent;
}

/** A machine with a zones folder, and a gateway for its agent to poll. */
export async function folderNode() {
  const root = temporaryFolder();
  const gateway = await ScriptedGateway.start();
  const dir = join(root, 'zones');
  const state = join(root, 'state');
  return {
    root,
    gateway,
    dir,
    state,
    start: (options: AgentOptions = {}) =>
      startForTest({ url: gateway.url, token: 'node-token', dir, state, ...options }),
    files: () => readdirSync(dir).sort(),
    served: (name: string): ZoneBody => JSON.parse(readFileSync(join(dir, `${name}.json`), 'utf8')),
    /** A command that fails while it is switched off, and counts its runs. */
    switchable(name: string) {
      const [flag, log] = [join(root, `${name}.off`), join(root, `${name}.log`)];
      return {
        command: `echo >> '${log}'; if [ -e '${flag}' ]; then echo '${name} is off'; exit 1; fi`,
        off: () => writeFileSync(flag, ''),
        on: () => rmSync(flag),
        runs: () => (existsSync(log) ? readFileSync(log).length : 0),
      };
    },
  };
}
