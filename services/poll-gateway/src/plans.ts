import type { Maintenance } from '@tidemark/contracts';
import {
  bodyKeyOf,
  hasCommonListing,
  isPaging,
  type ListingPage,
  type LogIndex,
  maintenanceOf,
  type PageLimits,
  type Position,
  planPage,
  type Recipient,
  type Resume,
  subscriptionsOf,
} from '@tidemark/core';

const PAGE_LIMITS: PageLimits = { zones: 500, bytes: 2 * 1024 * 1024 };
const MAX_PLANS = 1000;

/** Plans with the same key have the same answer. */
export type Plan = ListingPage & { key: string; maintenance?: Maintenance; wasDrained?: true };

function makePlan(index: LogIndex, recipient: Recipient, resume: Resume | null): Plan {
  const page = planPage(index, recipient, resume, PAGE_LIMITS);
  const { cursor, reset, zones, removed } = page;
  return { ...page, key: `${cursor} ${reset} ${zones.map(bodyKeyOf)} ${removed}` };
}

/** Plans a page once for all the nodes at the same cursor. The pages must not be altered. */
export class Plans {
  readonly #byCursor = new Map<string, Plan>();
  #head: Position | null = null;

  /** `resume` is one that `canResume` accepts. */
  for(index: LogIndex, recipient: Recipient, resume: Resume | null): Plan {
    const plan = this.#pageFor(index, recipient, resume);
    const { node } = recipient;
    const maintenance = node.drain && maintenanceOf(node, Date.now());
    if (maintenance)
      return { ...plan, maintenance, key: `${plan.key} ${JSON.stringify(maintenance)}` };
    const hasMissedDrain =
      resume && !isPaging(resume) && resume.revision < (node.drainRevision ?? 0);
    return hasMissedDrain ? { ...plan, wasDrained: true, key: `${plan.key} drained` } : plan;
  }

  #pageFor(index: LogIndex, recipient: Recipient, resume: Resume | null): Plan {
    const { node, capabilitiesTag, deltasFrom } = recipient;
    if (resume === null || isPaging(resume) || !hasCommonListing(index, recipient, resume)) {
      return makePlan(index, recipient, resume);
    }
    if (this.#head !== index.head || this.#byCursor.size >= MAX_PLANS) this.#byCursor.clear();
    this.#head = index.head;

    const key = `${resume.revision} ${node.pool} ${subscriptionsOf(node)} ${capabilitiesTag} ${deltasFrom?.revision}`;
    const isCommon = ({ zones }: Plan): boolean => !index.rollouts.involves(node, zones);
    const common = this.#byCursor.get(key);
    if (common && isCommon(common)) return common;
    const page = makePlan(index, recipient, resume);
    if (isCommon(page)) this.#byCursor.set(key, page);
    return page;
  }
}
