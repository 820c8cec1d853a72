import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { startAgent } from '@tidemark/agent';
import type { RunContext } from '../cluster/cluster.ts';
import type { Contents, NodeHistory } from '../history.ts';
import { pause } from '../timing.ts';
import { AgentRecorder } from './agent-recorder.ts';
import { BAD_SUFFIX } from './content.ts';
import { startPollRelay } from './poll-relay.ts';

const CHECK = `! grep -q -e '${BAD_SUFFIX}"' "$1"`;

// The edge's "server": on each reload it records what the folder holds. The file's time says when.
const RELOAD = `cd "$TIDEMARK_DIR" && {
  grep -r -o -E '"zone_id": "[^"]*|"write-[^"]*' . > ../snapshot
  mv ../snapshot "$(mktemp ../snapshots/XXXXXXXX)"; }`;

/** The real agent, over a folder. Its reload command shows what it serves, and a relay its polls. */
export class AgentNode {
  readonly #record: NodeHistory;
  readonly #folder: string;
  readonly #snapshots: string;

  constructor(folder: string, record: NodeHistory) {
    this.#record = record;
    this.#folder = join(folder, record.name);
    this.#snapshots = join(this.#folder, 'snapshots');
    mkdirSync(this.#snapshots, { recursive: true });
  }

  async run(context: RunContext, ingressUrl: string, token: string): Promise<void> {
    const { signal } = context;
    const recorder = new AgentRecorder(this.#record);
    const relay = await startPollRelay(context, ingressUrl, (request) => {
      this.#collectSnapshots();
      return recorder.notePoll(request);
    });
    const dir = join(this.#folder, 'zones');
    const agent = startAgent({ url: relay.url, token, dir, check: CHECK, reload: RELOAD });
    while (!signal.aborted) {
      await pause(100, signal);
      this.#collectSnapshots();
    }
    await agent.stop();
    relay.close();
    await agent.done;
    this.#collectSnapshots();
  }

  #collectSnapshots(): void {
    const snapshots = readdirSync(this.#snapshots)
      .map((name) => join(this.#snapshots, name))
      .map((path) => ({ path, stats: statSync(path) }))
      .filter(({ stats }) => stats.size > 0)
      .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs);
    for (const { path, stats } of snapshots) {
      const contents = parseSnapshot(readFileSync(path, 'utf8'));
      this.#record.holdings.push({ atMs: Math.floor(stats.mtimeMs), contents });
      rmSync(path);
    }
  }
}

function parseSnapshot(text: string): Contents {
  const zones = text.matchAll(/"zone_id": "(.*)\n.*"(write-.*)/g);
  return Object.fromEntries([...zones].map(([, zoneId, write]) => [zoneId, write]));
}
