import type { TidemarkClient } from '@tidemark/client';
import type { Lookup, Propagation, PropagationNode } from '@tidemark/contracts';

/** Of a zone that changes many times during the probes, only the latest versions are tried. */
const MOST_LATER_VERSIONS = 20;

type Params = { org: string; zone: string };

/** Gives what a node may rightly have served. It takes the node's row from before the probes. */
export type RightfulVersions = (row: PropagationNode | undefined) => AsyncGenerator<Lookup>;

interface Trial {
  rolloutId: string;
  nodeNames: Set<string>;
}

/** An aborted rollout's trial is right nowhere. */
async function readTrial(
  client: TidemarkClient,
  params: Params,
  { rollout, nodes }: Propagation,
): Promise<Trial[]> {
  if (!rollout || rollout.state === 'aborted') return [];
  // A node serves a trial a moment before it reports that.
  const { waves } = await client.call('getRollout', { params: { ...params, rollout: rollout.id } });
  const reporting = nodes.filter(({ trial }) => trial === rollout.id).map(({ name }) => name);
  return [
    {
      rolloutId: rollout.id,
      nodeNames: new Set([...reporting, ...waves.flatMap((wave) => wave.nodes)]),
    },
  ];
}

/** Call it after the probes: while they ran, a node may have moved on to a later version or a trial. */
export async function readRightfulVersions(
  client: TidemarkClient,
  params: Params,
  before: Propagation,
  asked: Lookup,
): Promise<RightfulVersions> {
  const after = await client.call('getPropagation', { params, query: { version: asked.version } });
  const trials = [
    ...(await readTrial(client, params, before)),
    ...(await readTrial(client, params, after)),
  ];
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
