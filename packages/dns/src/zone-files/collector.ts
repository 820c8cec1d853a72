import { LIMITS, type RecordSet } from '@tidemark/contracts';
import { DnsError } from '../error.ts';
import { checkRecordSetsAtName, compareRecordSets } from '../records/record-sets.ts';
import { sortContent } from '../records/values.ts';
import type { Report } from './report.ts';

export interface FileRecord {
  line: number;
  name: string;
  type: string;
  ttl: number;
  value: string;
}

interface OpenSet {
  ttl: number;
  values: Set<string>;
  lastLine: number;
}

/** Groups a file's records into sets. */
export class Collector {
  readonly #setsByName = new Map<string, Map<string, OpenSet>>();
  readonly #report: Report;
  #recordCount = 0;
  /** The name of the latest records, and the line on which they began. */
  #run = { name: '', line: 0 };

  constructor(report: Report) {
    this.#report = report;
  }

  get overflowed(): boolean {
    return this.#recordCount > LIMITS.recordsPerZone;
  }

  has(name: string): boolean {
    return this.#setsByName.has(name);
  }

  /** Returns the TTL that the record's set now has. */
  add({ line, name, type, ttl, value }: FileRecord): number {
    this.#recordCount += 1;
    if (this.overflowed) {
      throw new DnsError(`a zone holds at most ${LIMITS.recordsPerZone} records`);
    }
    if (name !== this.#run.name) this.#run = { name, line };
    const sets = this.#setsByName.get(name) ?? new Map<string, OpenSet>();
    const set = sets.get(type) ?? { ttl, values: new Set(), lastLine: line };
    this.#setsByName.set(name, sets.set(type, set));
    if (ttl !== set.ttl) {
      // As in BIND: among adjacent lines the first TTL counts, and a later run of lines replaces it.
      if (set.lastLine < this.#run.line) set.ttl = ttl;
      this.#report.notice(line, 'records of one name and type differ in TTL, and now share one');
    }
    set.lastLine = line;
    if (set.values.has(value)) {
      this.#report.notice(line, 'a repeated record is kept once');
      return set.ttl;
    }
    set.values.add(value);
    if (set.values.size === LIMITS.valuesPerRecordSet + 1) {
      throw new DnsError(`a record set holds at most ${LIMITS.valuesPerRecordSet} values`);
    }
    return set.ttl;
  }

  /** The sets in order. A conflict is reported on the last line of the sets that have it. */
  *finish(zone: string): Generator<void, RecordSet[]> {
    const records: RecordSet[] = [];
    for (const [name, openSets] of this.#setsByName) {
      const checked: RecordSet[] = [];
      const inFileOrder = [...openSets].sort(
        ([, left], [, right]) => left.lastLine - right.lastLine,
      );
      for (const [type, { ttl, values, lastLine }] of inFileOrder) {
        const set = { name, type, ttl, content: sortContent([...values]) };
        // Only a CNAME conflicts with another set, so the others are checked one at a time.
        const [first] = checked;
        const rivals = first && (type === 'CNAME' || first.type === 'CNAME') ? [first] : [];
        this.#report.attempt(lastLine, () => {
          checkRecordSetsAtName([...rivals, set], zone);
          checked.push(set);
          records.push(set);
        });
        yield;
      }
    }
    return records.sort(compareRecordSets);
  }
}
