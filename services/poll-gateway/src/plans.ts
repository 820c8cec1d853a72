import {
  isPaging,
  type LogIndex,
  type Page,
  type PageLimits,
  type Position,
  planPage,
  type Recipient,
  type Resume,
} from '@tidemark/core';

const PAGE_LIMITS: PageLimits = { zones: 500, bytes: 2 * 1024 * 1024 };
const MAX_PLANS = 1000;

/** Plans a page once for all the nodes at the same cursor. The pages must not be altered. */
export class Plans {
  readonly #byCursor = new Map<string, Page>();
  #head: Position | null = null;

  /** `resume` is one that `canResume` accepts. */
  for(index: LogIndex, recipient: Recipient, resume: Resume | null): Page {
    if (resume === null || isPaging(resume)) return planPage(index, recipient, resume, PAGE_LIMITS);
    if (this.#head !== index.head || this.#byCursor.size >= MAX_PLANS) this.#byCursor.clear();
    this.#head = index.head;

    const key = `${resume.revision} ${resume.capabilitiesTag} ${recipient.pool} ${recipient.capabilitiesTag}`;
    const page = this.#byCursor.get(key) ?? planPage(index, recipient, resume, PAGE_LIMITS);
    this.#byCursor.set(key, page);
    return page;
  }
}
