import type { ZoneBody } from '@tidemark/contracts';

function reachesInto(child: string, name: string): boolean {
  const isWildcard = name === '*' || name.startsWith('*.');
  return `.${name}`.endsWith(`.${child}`) || (isWildcard && child.endsWith(name.slice(1)));
}

/** Removed zones that a secondary still has. Until it drops one, it answers for its names in place of the parent. */
export class RemovedChildren {
  /** Each is relative to that parent. */
  readonly #byParent = new Map<string, Set<string>>();

  constructor(zoneNames: string[]) {
    for (const labels of zoneNames.map((name) => name.split('.'))) {
      for (let cut = 1; cut < labels.length; cut += 1) {
        const parent = labels.slice(cut).join('.');
        const children = this.#byParent.get(parent) ?? new Set();
        this.#byParent.set(parent, children.add(labels.slice(0, cut).join('.')));
      }
    }
  }

  /** A child that the parent delegates may stay, as when it has moved to another primary. */
  hideNamesOf({ name: parent, records }: ZoneBody): boolean {
    return [...(this.#byParent.get(parent) ?? [])].some((child) => {
      const within = records.filter(({ name }) => reachesInto(child, name));
      return within.length > 0 && !within.some(({ name, type }) => name === child && type === 'NS');
    });
  }
}
