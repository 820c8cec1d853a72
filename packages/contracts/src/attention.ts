import * as z from 'zod';
import { Id, Timestamp } from './common.ts';
import { RolloutState } from './rollouts.ts';
import { ZoneOwner } from './zones.ts';

export const ATTENTION_ITEMS = 20;

function firstOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; more: z.ZodBoolean }> {
  return z.object({ items: z.array(item), more: z.boolean().describe('There may be others') });
}

const why = z.string().describe('For people to read');

export const SickNode = z.object({ node_id: Id, name: z.string(), pool: z.string(), why });
export type SickNode = z.output<typeof SickNode>;

export const Attention = z.object({
  is_partial: z
    .boolean()
    .describe('The propagation service does not answer, so zones and nodes are not known'),
  zones: firstOf(
    ZoneOwner.extend({ why, nodes: z.array(z.string()).describe('Those that `why` names') }),
  ).describe('Stuck ones and those with no pools, by name'),
  rollouts: firstOf(
    ZoneOwner.extend({ id: Id, state: RolloutState, why: why.nullable(), created_at: Timestamp }),
  ).describe('Neither completed nor withdrawn, oldest first'),
  nodes: firstOf(SickNode).describe(
    "For an organisation: the offline and lagging ones in its zones' pools",
  ),
  certificates: firstOf(
    ZoneOwner.extend({ not_after: Timestamp.nullable(), error: why.nullable() }),
  ).describe('Those that expire soon or cannot be had, soonest first'),
  signatures: firstOf(
    ZoneOwner.extend({ expires_at: Timestamp.nullable(), error: why.nullable() }),
  ).describe('Signed zones with under 14 days left on some node, or with a fault, soonest first'),
});
export type Attention = z.output<typeof Attention>;
