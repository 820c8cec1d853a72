import type { RecordSet } from '@tidemark/contracts';
import { LRUCache } from 'lru-cache';

const SETS_PER_BLOCK = 250;
const CACHE_CHARACTERS = 48_000_000;

type Render = (sets: RecordSet[]) => string;

interface Block {
  sets: RecordSet[];
  text: string;
}

/**
 * Keeps the text of large zones in blocks, for one format. A delta leaves the other sets the same
 * objects, so only the blocks that it touched are rendered again.
 */
export class RenderCache {
  readonly #byFirstSet = new LRUCache<RecordSet, Block>({
    maxSize: CACHE_CHARACTERS,
    sizeCalculation: ({ text }) => text.length + 1,
  });

  /** The text of each block, in order. */
  render(sets: RecordSet[], renderBlock: Render): string[] {
    if (sets.length <= SETS_PER_BLOCK) return [renderBlock(sets)];
    const texts: string[] = [];
    let start = 0;
    for (let first = sets[0]; first; first = sets[start]) {
      let block = this.#byFirstSet.get(first);
      if (!block?.sets.every((set, place) => set === sets[start + place])) {
        const own = this.#takeBlock(sets, start);
        block = { sets: own, text: renderBlock(own) };
        this.#byFirstSet.set(first, block);
      }
      texts.push(block.text);
      start += block.sets.length;
    }
    return texts;
  }

  /** It ends where a kept block begins, or one added set would shift all that follow. */
  #takeBlock(sets: RecordSet[], start: number): RecordSet[] {
    const block = sets.slice(start, start + SETS_PER_BLOCK);
    const end = block.findIndex((set, place) => place > 0 && this.#byFirstSet.has(set));
    return end === -1 ? block : block.slice(0, end);
  }
}
