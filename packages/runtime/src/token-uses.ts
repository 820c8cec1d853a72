import type { Caller } from './access.ts';
import type { Loops } from './async/loops.ts';

const SAVE_EVERY_MS = 5000;

export type LastUses = [tokenId: string, atMs: number][];

/** Collects when tokens were last used, so that a request need not write to the database. */
export class TokenUses {
  readonly #unsaved = new Map<string, number>();

  note(caller: Caller | null): void {
    if (caller && caller.role !== 'node') this.#unsaved.set(caller.id, Date.now());
  }

  start(loops: Loops, save: (uses: LastUses) => Promise<void>): void {
    loops.start({ task: 'save when tokens were used', everyMs: SAVE_EVERY_MS }, async () => {
      const uses = [...this.#unsaved];
      if (uses.length === 0) return;
      await save(uses);
      for (const [id, atMs] of uses) {
        if (this.#unsaved.get(id) === atMs) this.#unsaved.delete(id);
      }
    });
  }
}
