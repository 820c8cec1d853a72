import type { Queries } from '../../database/database.ts';
import type { Stores } from '../../parts.ts';
import { CaUnavailable, RateLimited } from './authority.ts';

const ORDERS_LOCK = 7_100_005;

export interface Orderer {
  orgId: string;
  /** Renewals that are due are counted apart, so that no other order can use up their allowance. */
  isRenewal: boolean;
}

async function checkCount(
  database: Queries,
  { orgId, isRenewal }: Partial<Orderer>,
  limit: number,
  rule: string,
): Promise<void> {
  const [oldest] = await database.rows<{ ends_at: Date }>(
    `SELECT at + interval '1 hour' AS ends_at FROM acme_orders
     WHERE ($1::uuid IS NULL OR org_id = $1) AND is_renewal = $2 AND at > now() - interval '1 hour'
     ORDER BY at DESC OFFSET $3 LIMIT 1`,
    [orgId, isRenewal, limit - 1],
  );
  if (!oldest) return;
  throw new RateLimited(`${rule} an hour (TIDEMARK_ACME_ORDERS_PER_ORG).`, oldest.ends_at);
}

/** The rest of the CA's allowance is for renewals. Two busy organisations must leave room for a third. */
async function checkTotal(database: Queries, orgId: string, limitPerOrg: number): Promise<void> {
  const [recent] = await database.rows(
    `SELECT FROM acme_orders WHERE org_id = $1 AND NOT is_renewal AND at > now() - interval '1 hour' LIMIT 1`,
    [orgId],
  );
  const limit = (recent ? 2 : 3) * limitPerOrg;
  const rule = `All organisations together can make ${limit} orders`;
  await checkCount(database, { isRenewal: false }, limit, rule);
}

/** Returns the id of the order's row. */
function reserveOrder(
  { database, settings }: Stores,
  { orgId, isRenewal }: Orderer,
): Promise<string> {
  return database.transaction(async (transaction) => {
    transaction.send('SELECT pg_advisory_xact_lock($1)', [ORDERS_LOCK]);
    const limit = settings.acmeOrdersPerOrg;
    const ownWhat = `An organisation can make ${limit} ${isRenewal ? 'renewals' : 'orders'}`;
    await checkCount(transaction, { orgId, isRenewal }, limit, ownWhat);
    if (!isRenewal) await checkTotal(transaction, orgId, limit);
    const sql = 'INSERT INTO acme_orders (org_id, is_renewal) VALUES ($1, $2) RETURNING id';
    const [{ id }] = (await transaction.rows(sql, [orgId, isRenewal])) as [{ id: string }];
    return id;
  });
}

/** All organisations share one account, and so the CA's limits. */
export async function withinAllowance<Order>(
  stores: Stores,
  orderer: Orderer,
  create: () => Promise<Order>,
): Promise<Order> {
  const id = await reserveOrder(stores, orderer);
  try {
    return await create();
  } catch (error) {
    // An outage of the CA should not cost the hour after it.
    if (error instanceof CaUnavailable) {
      await stores.database.rows('DELETE FROM acme_orders WHERE id = $1', [id]);
    }
    throw error;
  }
}
