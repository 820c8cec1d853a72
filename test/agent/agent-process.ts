import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SettingsInput } from '@tidemark/agent';
import { onTestFinished } from 'vitest';
import { runCommand, startCommand } from '../support/processes.ts';

export function writeConfig(folder: string, settings: SettingsInput): string {
  const path = join(folder, 'agent.json');
  writeFileSync(path, JSON.stringify(settings));
  return path;
}

/** `tidemark agent` as its own process, stopped when the test ends. */
export function spawnAgent(args: string[], env: NodeJS.ProcessEnv = {}) {
  const { child, finished, stop, output } = startCommand(['agent', ...args], env);
  onTestFinished(async () => void (await stop()));
  return {
    pid: child.pid,
    output,
    exited: finished.then(({ code }) => code),
    end: async (signal: NodeJS.Signals) => (await stop(signal)).code,
  };
}

export async function runAgentCommand(args: string[]) {
  const { code, stdout, stderr } = await runCommand(['agent', ...args]);
  return { code, output: stdout + stderr };
}
