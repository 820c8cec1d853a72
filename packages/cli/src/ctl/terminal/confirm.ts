import askYesOrNo from '@inquirer/confirm';
import { printable } from '@tidemark/contracts';
import { CommandError } from '../../exit.ts';
import { usageError } from '../failure.ts';

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

export function requireTerminal(): void {
  if (canAsk()) return;
  throw usageError(
    'This needs confirming and there is no terminal to ask on. Add --yes to go ahead.',
  );
}

/** Returns only on a yes. */
export async function confirm(question: string): Promise<void> {
  requireTerminal();
  const prompt = { message: printable(question), default: false };
  const agreed = await askYesOrNo(prompt, { output: process.stderr }).catch((error: unknown) => {
    const wasInterrupted = error instanceof Error && error.name === 'ExitPromptError';
    if (!wasInterrupted) throw error;
    return false;
  });
  if (!agreed) throw new CommandError('Cancelled. Nothing changed.');
}
