import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { startAgent } from '@tidemark/agent';
import type { RunContext } from '../cluster/cluster.ts';
import { nameContent } from '../edits.ts';
import type { Contents, NodeHistory } from '../history.ts';
import { pause } from '../timing.ts';
import { AgentRecorder } from './agent-recorder.ts';
import { BAD_SUFFIX, FAILING_SUFFIX, REFUSED_SUFFIX } from './content.ts';
import { startPollRelay } from './poll-relay.ts';

const CHECK = `! grep -q -e '${BAD_SUFFIX}"' -e '"path": ".*${REFUSED_SUFFIX}"' "$1"`;
const VERIFY = `case "$TIDEMARK_CHECK_PATH" in *${FAILING_SUFFIX}) status=502;; *) status=200;; esac
  echo "tidemark-check: $status"`;

// The edge's "server": on each reload it records what the folder holds. The file's time says when.
const RELOAD = `cd "$TIDEMARK_DIR" && {
  grep -r -h -o -E '"zone_id": "[^"]*|"(write-|/?edit-)[^"]*' . > ../snapshot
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
    const commands = { check: CHECK, reload: RELOAD, verify: VERIFY };
    const agent = startAgent({ url: relay.url, token, dir, ...commands });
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
  const contents: Contents = {};
  for (const zone of text.split('"zone_id": "').slice(1)) {
    const [zoneId, write, ...rest] = zone.trim().split('\n"');
    const edits = rest.filter((line) => line.startsWith('edit-'));
    const checkPath = rest.find((line) => line.startsWith('/'));
    contents[zoneId] = nameContent(write, edits, checkPath?.slice(1));
  }
  return contents;
}
