import { LIMITS } from '@tidemark/contracts';
import { beyondLimit, type Caller, invalid, ProblemError, unknownToken } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import type { NewToken } from './store.ts';

// The rules for a token that an organisation makes for itself.

/** Left out, it is the parent's. Patterns must be the parent's own, since two can overlap in part. */
function narrow(limit: string[] | undefined, wanted: string[] | undefined): string[] | undefined {
  const beyond = limit && wanted?.find((each) => !limit.includes(each));
  if (beyond) throw beyondLimit(limit, `make a token for ${beyond}`);
  return wanted ?? limit;
}

/** The organisation must be locked. Without a lifetime, the token gets what its parent has left. */
export async function limitToParent(
  database: Queries,
  parent: Caller,
  wanted: NewToken,
): Promise<NewToken> {
  if (wanted.name.normalize('NFKC').includes('@'))
    throw invalid([
      { field: 'name', message: 'must have no @, which marks a person who signed in' },
    ]);
  const [row] = await database.rows<{
    expires_at: Date | null;
    is_outlived: boolean;
    count: number;
  }>(
    `SELECT expires_at, expires_at < now() + $2 * interval '1 ms' AS is_outlived,
       (SELECT count(*) FROM tokens others WHERE others.org_id = tokens.org_id AND parent_id IS NOT NULL)
     FROM tokens WHERE hash = $1`,
    [parent.tokenHash, wanted.expiresInMs],
  );
  if (!row) throw unknownToken();
  if (row.is_outlived) {
    const detail = `This token expires at ${row.expires_at?.toISOString()}, so it cannot make one that lasts longer.`;
    throw new ProblemError('forbidden', detail);
  }
  if (row.count >= LIMITS.tokensPerOrg)
    throw new ProblemError(
      'limit_exceeded',
      `The organisation has made ${LIMITS.tokensPerOrg} tokens; delete one first.`,
    );
  const zones = narrow(parent.zones, wanted.zones);
  const records = narrow(parent.records, wanted.records);
  return { ...wanted, zones, records, parentId: parent.id };
}

/** A narrow token sees and deletes only those that it made. */
export function ownTokensOnly({ id, zones, records }: Caller): string | undefined {
  return zones || records ? id : undefined;
}
