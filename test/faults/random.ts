import { hash } from 'node:crypto';

/** Each name has its own sequence, so one actor's timing does not change another's choices. */
export class Random {
  readonly #key: string;
  #draws = 0;

  constructor(seed: number, name: string) {
    this.#key = `${seed} ${name}`;
  }

  /** A whole number, both ends included. */
  between(least: number, most: number): number {
    this.#draws += 1;
    const drawn = hash('sha1', `${this.#key} ${this.#draws}`, 'buffer').readUInt32BE();
    return least + (drawn % (most - least + 1));
  }

  oneIn(count: number): boolean {
    return this.between(1, count) === 1;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}
