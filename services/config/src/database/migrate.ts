import { fileURLToPath } from 'node:url';
import Postgrator from 'postgrator';
import type { Database, Queries } from './database.ts';

const MIGRATIONS = new URL('./migrations/', import.meta.url);
const MIGRATION_LOCK = 7_100_001;
/** An index of millions of record sets takes longer than any request may. */
const MIGRATION_TIMEOUT_MS = 1_800_000;

/** The one that has our tables, or will get them. */
async function findSchema(database: Queries): Promise<string> {
  const [row] = await database.rows<{ name: string; role: string; is_usable: boolean }>(
    `SELECT coalesce(nspname, current_schema(), 'public') AS name, current_user AS role,
       nspname IS NOT NULL OR has_schema_privilege(current_schema(), 'CREATE') AS is_usable
     FROM (SELECT) always LEFT JOIN pg_namespace
       ON pg_namespace.oid = (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('log_head'))`,
  );
  if (row?.is_usable) return row.name;
  const grant = `GRANT USAGE, CREATE ON SCHEMA "${row?.name}" TO "${row?.role}"`;
  throw new Error(`The database's role may not create tables. As its owner, run: ${grant}`);
}

/** Applies what is missing, all or nothing. Replicas that start together take turns. */
export async function migrate(database: Database): Promise<void> {
  const folder = fileURLToPath(MIGRATIONS).replace(/[*?[\]{}()!+@]/g, '[$&]');
  await database.transaction(async (transaction) => {
    await transaction.rows('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    const schema = await findSchema(transaction);
    const postgrator = new Postgrator({
      driver: 'pg',
      migrationPattern: `${folder}*.sql`,
      // With its schema, or postgrator would take another schema's table of that name for ours.
      currentSchema: schema,
      schemaTable: 'schema_migrations',
      newline: 'LF',
      // It would also set the search path, for the rest of a pooled connection's life.
      execQuery: async (sql) => ({
        rows: sql.startsWith('SET search_path')
          ? []
          : await transaction.rows({ text: sql, timeoutMs: MIGRATION_TIMEOUT_MS }),
      }),
    });
    const applied = await postgrator.getDatabaseVersion();
    const known = await postgrator.getMaxVersion();
    if (applied > known)
      throw new Error('A later release has migrated this database. Upgrade all replicas together.');
    if (applied < known) await postgrator.migrate();
  });
}
