import { fileURLToPath } from 'node:url';
import Postgrator from 'postgrator';
import type { Database } from './database.ts';

const MIGRATIONS = new URL('./migrations/', import.meta.url);
const MIGRATION_LOCK = 7_100_001;

/** Applies what is missing, all or nothing. Replicas that start together take turns. */
export async function migrate(database: Database): Promise<void> {
  const folder = fileURLToPath(MIGRATIONS).replace(/[*?[\]{}()!+@]/g, '[$&]');
  await database.transaction(async (transaction) => {
    await transaction.rows('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
    const postgrator = new Postgrator({
      driver: 'pg',
      migrationPattern: `${folder}*.sql`,
      schemaTable: 'schema_migrations',
      newline: 'LF',
      execQuery: async (sql) => ({ rows: await transaction.rows(sql) }),
    });
    const applied = await postgrator.getDatabaseVersion();
    const known = await postgrator.getMaxVersion();
    if (applied > known)
      throw new Error('A later release has migrated this database. Upgrade all replicas together.');
    if (applied < known) await postgrator.migrate();
  });
}
