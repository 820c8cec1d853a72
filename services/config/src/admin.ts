import { type Logger, requireUrl, type Settings } from '@tidemark/runtime';
import { Database } from './database/database.ts';
import { migrate } from './database/migrate.ts';
import { LogWriter } from './log/log-writer.ts';
import { HistoryPruner } from './retention/history-pruner.ts';
import { createToken } from './tokens/store.ts';

/** Makes an operator token straight in Postgres. A running relay finds its log entry by itself. */
export async function createOperatorToken(
  settings: Settings,
  name: string,
  logger: Logger,
): Promise<string> {
  const url = requireUrl(settings, 'databaseUrl');
  const database = new Database(url, { size: 1, queryTimeoutMs: 60_000 }, logger);
  try {
    await migrate(database);
    const log = new LogWriter(
      database,
      { settings, history: new HistoryPruner(database, settings) },
      async () => {},
    );
    const issued = await log.write({ name: 'tidemark admin token' }, (transaction) =>
      createToken(transaction, { name, role: 'operator' }),
    );
    return issued.token;
  } finally {
    await database.close();
  }
}
