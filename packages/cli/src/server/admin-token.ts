import { createOperatorToken } from '@tidemark/config';
import { CreateOperatorToken } from '@tidemark/contracts';
import { validate } from '@tidemark/http';
import { createLogger, isProblem, readSettings } from '@tidemark/runtime';
import { CommandError } from '../exit.ts';

/** The token goes alone to standard output, so that `$(…)` captures just that. */
export async function adminToken(givenName: string): Promise<void> {
  const { name } = validate(CreateOperatorToken, { name: givenName }, '--name');
  try {
    console.log(await createOperatorToken(readSettings(process.env), name, createLogger('silent')));
  } catch (error) {
    if (!isProblem(error, 'unavailable')) throw error;
    const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
    throw new CommandError(`Cannot use TIDEMARK_DATABASE_URL: ${cause?.message || cause?.code}`);
  }
}
