import * as z from 'zod';
import { DurationMs } from './duration.ts';
import { LIMITS } from './limits.ts';

export const DEFAULT_WAVES = ['1', '10%', '50%'];
export const DEFAULT_BAKE = '30s';

const WAVE_SIZE = /^([1-9]\d{0,5}|(100|[1-9]\d?)%)$/;
const WAVE_SIZE_RULE = 'must be a number of nodes like 5, or a whole share from 1% to 100%';

export function readWaveSize(size: string): { amount: number; isShare: boolean } {
  return { amount: Number.parseInt(size, 10), isShare: size.endsWith('%') };
}

const WaveSize = z
  .union([z.string(), z.number()], WAVE_SIZE_RULE)
  .transform((size) => String(size).trim())
  .pipe(z.string().regex(WAVE_SIZE, WAVE_SIZE_RULE));

/** A count and a share compare only on a given fleet, where a wave that adds no node is skipped. */
function refuseUnlessGrowing(sizes: string[], context: z.RefinementCtx): void {
  for (const [place, size] of sizes.entries()) {
    const { amount, isShare } = readWaveSize(size);
    const covering = sizes.slice(0, place).find((earlier) => {
      const other = readWaveSize(earlier);
      return earlier === '100%' || (other.isShare === isShare && other.amount >= amount);
    });
    if (covering === undefined) continue;
    const message = `${size} does not grow from ${covering}; each wave includes those before it`;
    context.addIssue({ code: 'custom', path: [place], message });
  }
}

export const WaveSizes = z
  .array(WaveSize)
  .min(1, 'must have at least one wave')
  .max(LIMITS.wavesPerRollout, { abort: true })
  .superRefine(refuseUnlessGrowing)
  .describe('Cumulative counts or shares of the nodes');

export const BakeMs = DurationMs.refine(
  (durationMs) => durationMs <= LIMITS.bakeHours * 3_600_000,
  `must be at most ${LIMITS.bakeHours}h`,
);

const STATUS_RULE = 'must be an HTTP status from 200 to 599';

export const CheckInput = z
  .strictObject({
    host: z.string().optional().describe("A host of the zone. Default: the zone's own name"),
    path: z
      .string()
      .max(LIMITS.checkPathLength)
      .regex(/^\/[!-~]*$/, 'must start with /, with spaces and non-ASCII text percent-encoded')
      .optional(),
    status: z
      .int(STATUS_RULE)
      .min(200, STATUS_RULE)
      .max(599, STATUS_RULE)
      .optional()
      .describe('Default: any status below 400'),
    name: z.string().optional().describe('With `type`, asks DNS instead. Relative to the zone'),
    type: z.string().optional().describe('The node must answer with such a record'),
  })
  .refine(
    ({ host, path, status, name, type }) =>
      name && type ? (host ?? path ?? status) === undefined : path && !name && !type,
    'must have a path, or else only a name and a type',
  );
export type CheckInput = z.output<typeof CheckInput>;

export const Check = z.object({
  host: z.string(),
  path: z.string().describe("Empty for a DNS check, and for a bundle's default one"),
  type: z.string().optional().describe('The record type that a DNS check asks for'),
  status: z.int().nullable().describe('Null for any status below 400'),
  compare: z.boolean().describe('The default check, which must only do no worse than before'),
  unrelated: z.boolean().optional().describe('It says nothing of the change, so it can only fail'),
});
export type Check = z.output<typeof Check>;

/** Requests with this header are not counted as a rollout's traffic. */
export const CHECK_HEADER = 'tidemark-check';

/** An edge's answer for a host that it does not proxy, or on a connection that is stale. */
export const MISDIRECTED = 421;
