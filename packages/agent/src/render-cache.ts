import type { RecordSet } from '@tidemark/contracts';
import { LRUCache } from 'lru-cache';
import type { Chunks } from './system/chunks.ts';

const SETS_PER_BLOCK = 250;
const CACHE_BYTES = 48_000_000;

type Render = (sets: RecordSet[]) => string;

interface Block {
  sets: RecordSet[];
  /** With the separator before it. */
  bytes: Buffer;
}

/**
 * Keeps the text of large zones in blocks, for one format. A delta leaves the other sets the same
 * objects, so only the blocks that it touched are rendered again.
 */
export class RenderCache {
  readonly #byFirstSet = new LRUCache<RecordSet, Block>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 1,
  });
  readonly #separator: string;

  constructor(separator = '') {
    this.#separator = separator;
  }

  render(sets: RecordSet[], renderBlock: Render): Chunks {
    if (sets.length <= SETS_PER_BLOCK) return [Buffer.from(renderBlock(sets))];
    const chunks: Chunks = [];
    let start = 0;
    for (let first = sets[0]; first; first = sets[start]) {
      let block = this.#byFirstSet.get(first);
      if (!block?.sets.every((set, place) => set === sets[start + place])) {
        const own = this.#takeBlock(sets, start);
        block = { sets: own, bytes: Buffer.from(this.#separator + renderBlock(own)) };
        this.#byFirstSet.set(first, block);
      }
      chunks.push(start === 0 ? block.bytes.subarray(this.#separator.length) : block.bytes);
      start += block.sets.length;
    }
    return chunks;
  }

  /** It ends where a kept block begins, or one added set would shift all that follow. */
  #takeBlock(sets: RecordSet[], start: number): RecordSet[] {
    const block = sets.slice(start, start + SETS_PER_BLOCK);
    const end = block.findIndex((set, place) => place > 0 && this.#byFirstSet.has(set));
    return end === -1 ? block : block.slice(0, end);
  }
}
