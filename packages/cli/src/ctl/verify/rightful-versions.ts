import type { TidemarkClient } from '@tidemark/client';
import type { Lookup, Propagation, PropagationNode } from '@tidemark/contracts';

/** Of a zone that changes many times during the probes, only the latest versions are tried. */
const MOST_LATER_VERSIONS = 20;

/** Gives what a node may rightly have served. It takes the node's row from before the probes. */
export type RightfulVersions = (row: PropagationNode | undefined) => AsyncGenerator<Lookup>;

/** Call it after the probes: while they ran, a node may have moved on to a later version or a trial. */
export async function readRightfulVersions(
  client: TidemarkClient,
  params: { org: string; zone: string },
  before: Propagation,
  asked: Lookup,
): Promise<RightfulVersions> {
  const after = await client.call('getPropagation', { params, query: { version: asked.version } });
  const trials: { rolloutId: string; nodeNames: Set<string> }[] = [];
  for (const { rollout, nodes } of [before, after]) {
    // An aborted rollout's trial is right nowhere.
    if (!rollout || rollout.state === 'aborted') continue;
    const { id } = rollout;
    // A node serves a trial a moment before it reports that.
    const { waves } = await client.call('getRollout', { params: { ...params, rollout: id } });
    const reporting = nodes.filter(({ trial }) => trial === id).map(({ name }) => name);
    const nodeNames = new Set([...reporting, ...waves.flatMap((wave) => wave.nodes)]);
    trials.push({ rolloutId: id, nodeNames });
  }
  const records = asked.records.map(({ name, type }) => ({ name, type }));
  const lookups = new Map<string, Promise<Lookup>>();

  function lookUp(version: number, rollout_id?: string): Promise<Lookup> {
    const key = `${version} ${rollout_id}`;
    const lookup =
      lookups.get(key) ?? client.call('lookUp', { params, body: { version, rollout_id, records } });
    lookups.set(key, lookup);
    return lookup;
  }

  return async function* (row) {
    const reported = (row?.has_version && row.applied_version) || asked.version;
    const latest = after.desired_version;
    const versions = [reported];
    const firstLater = Math.max(reported, latest - MOST_LATER_VERSIONS) + 1;
    for (let later = firstLater; later <= latest; later += 1) versions.push(later);

    const ownTrials = trials.filter(({ nodeNames }) => row && nodeNames.has(row.name));
    for (const version of versions) {
      for (const { rolloutId } of ownTrials) yield await lookUp(version, rolloutId);
      yield await lookUp(version);
    }
  };
}
