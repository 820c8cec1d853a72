import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SettingsInput } from '@tidemark/agent';
import { onTestFinished } from 'vitest';

const COMMAND = fileURLToPath(new URL('../../dist/tidemark.js', import.meta.url));

export function writeConfig(folder: string, settings: SettingsInput): string {
  const path = join(folder, 'agent.json');
  writeFileSync(path, JSON.stringify(settings));
  return path;
}

/** `tidemark agent` as its own process, stopped when the test ends. */
export function spawnAgent(args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [COMMAND, 'agent', ...args], {
    env: { PATH: process.env.PATH, HOME: process.env.HOME, ...cacheVariables(), ...env },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(child, 'exit').then(([code]) => code);
  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(async () => void (await end('SIGTERM')));
  return { pid: child.pid, exited, end };
}

export function runAgentCommand(args: string[]): Promise<{ code: unknown; output: string }> {
  return new Promise((resolve) => {
    const options = { env: { PATH: process.env.PATH } };
    execFile(process.execPath, [COMMAND, 'agent', ...args], options, (error, stdout, stderr) => {
      resolve({ code: error?.code ?? 0, output: stdout + stderr });
    });
  });
}

function cacheVariables() {
  const { TIDEMARK_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return { TIDEMARK_CACHE_DIR, XDG_CACHE_HOME };
}
