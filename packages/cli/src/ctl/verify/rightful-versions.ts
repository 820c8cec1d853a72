import type { TidemarkClient } from '@tidemark/client';
import type { Lookup, LookupRequest, Propagation, PropagationNode } from '@tidemark/contracts';

/** Of a zone that changes many times during the probes, only the latest versions are tried. */
const MOST_LATER_VERSIONS = 20;

/** What a node may rightly have served while it was asked: a later version, or a rollout's trial. */
export class RightfulVersions {
  readonly #lookUp: (request: LookupRequest) => Promise<Lookup>;
  readonly #lookups = new Map<string, Promise<Lookup>>();
  readonly #after: Propagation;
  /** Node names, to the rollouts whose trials they had by the end of the probes. */
  readonly #trials: Map<string, string>;

  private constructor(
    lookUp: (request: LookupRequest) => Promise<Lookup>,
    after: Propagation,
    trials: Map<string, string>,
  ) {
    this.#lookUp = lookUp;
    this.#after = after;
    this.#trials = trials;
  }

  /** Call it after the probes. */
  static async read(
    client: TidemarkClient,
    params: { org: string; zone: string },
    asked: Lookup,
  ): Promise<RightfulVersions> {
    const after = await client.call('getPropagation', {
      params,
      query: { version: asked.version },
    });
    const trials = new Map(
      after.nodes.flatMap(({ name, trial }) => (trial ? [[name, trial]] : [])),
    );
    if (after.rollout && after.rollout.state !== 'aborted') {
      // A node serves a trial a moment before it reports that.
      const { id, waves } = await client.call('getRollout', {
        params: { ...params, rollout: after.rollout.id },
      });
      for (const name of waves.flatMap((wave) => wave.nodes)) trials.set(name, id);
    }
    const records = asked.records.map(({ name, type }) => ({ name, type }));
    const lookUp = (request: LookupRequest): Promise<Lookup> =>
      client.call('lookUp', { params, body: { ...request, records } });
    return new RightfulVersions(lookUp, after, trials);
  }

  /** `before` is the node's row from before the probes. What it reported then comes first. */
  async *of(before: PropagationNode | undefined): AsyncGenerator<Lookup> {
    const { version: asked, desired_version: latest } = this.#after;
    const reported = (before?.has_version && before.applied_version) || asked;
    const versions = [reported];
    const firstLater = Math.max(reported, latest - MOST_LATER_VERSIONS) + 1;
    for (let later = firstLater; later <= latest; later += 1) versions.push(later);
    const trials = new Set([
      before?.trial ?? undefined,
      before && this.#trials.get(before.name),
      undefined,
    ]);

    for (const version of versions) {
      for (const rollout_id of trials) {
        const key = `${version} ${rollout_id}`;
        const lookup = this.#lookups.get(key) ?? this.#lookUp({ version, rollout_id });
        this.#lookups.set(key, lookup);
        yield await lookup;
      }
    }
  }
}
