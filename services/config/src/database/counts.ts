import { type Loops, observe, type Registry } from '@tidemark/runtime';

const COUNT_EVERY_MS = 10_000;

interface Counting<Name extends string> {
  task: string;
  /** By each gauge's name, without its prefix. */
  help: Record<Name, string>;
  read(): Promise<Record<Name, number>[]>;
}

/** Gauges from one row, which is read in the background, so that a scrape never waits for Postgres. */
export function observeCounts<Name extends string>(
  metrics: Registry,
  loops: Loops,
  { task, help, read }: Counting<Name>,
): void {
  let counts: Record<Name, number> | undefined;
  loops.start({ task, everyMs: COUNT_EVERY_MS }, async () => {
    [counts] = await read();
  });
  for (const name of Object.keys(help) as Name[]) {
    observe(metrics, `tidemark_${name}`, help[name], () => counts?.[name] ?? Number.NaN);
  }
}
