import type { Check, ZoneBody } from '@tidemark/contracts';
import pLimit, { type LimitFunction } from 'p-limit';
import type { BundleSettings } from '../../settings/bundles.ts';
import { type CommandResult, runCommand, shell } from '../../system/commands.ts';

type CommandName = 'check' | 'reload' | 'verify';

interface Subject {
  name: string;
  zone?: ZoneBody;
  staged?: string;
  check?: Check;
}

/** Runs the commands in the node's settings. One that is not set passes. */
export class BundleCommands {
  readonly #bundles: Map<string, BundleSettings>;
  readonly #timeoutMs: number;
  /** By its text: bundles with the same `reload` may share a server. */
  readonly #reloadQueues = new Map<string, LimitFunction>();

  constructor(bundles: Map<string, BundleSettings>, timeoutMs: number) {
    this.#bundles = bundles;
    this.#timeoutMs = timeoutMs;
    for (const { reload } of bundles.values())
      if (reload) this.#reloadQueues.set(reload, pLimit(1));
  }

  async require(command: CommandName, subject: Subject, signal: AbortSignal): Promise<void> {
    const result = await this.run(command, subject, signal);
    if (result.ok) return;
    // The bundle's owner reads it, and knows the files by their paths in the bundle.
    const reason = subject.staged
      ? result.reason.replaceAll(`${subject.staged}/`, '')
      : result.reason;
    throw new Error(reason.replace(/\s+/g, ' '));
  }

  async run(
    commandName: CommandName,
    { name, zone, staged, check }: Subject,
    signal: AbortSignal,
  ): Promise<CommandResult> {
    const { dir, [commandName]: command } = this.#bundles.get(name) ?? {};
    if (!dir || !command) return { ok: true };
    const invocation = {
      label: `the ${commandName} command`,
      ...shell(command, staged ?? dir, name),
      env: {
        TIDEMARK_DIR: dir,
        TIDEMARK_ZONE: name,
        TIDEMARK_VERSION: zone?.version.toString(),
        TIDEMARK_CHECK_PATH: check?.path || undefined,
      },
      cwd: staged,
      timeoutMs: this.#timeoutMs,
    };
    const queue = commandName === 'reload' && this.#reloadQueues.get(command);
    return queue ? queue(runCommand, invocation, signal) : runCommand(invocation, signal);
  }
}
