import askYesOrNo from '@inquirer/confirm';
import { printable } from '@tidemark/contracts';
import { CommandError } from '../../exit.ts';
import type { Flags } from '../context.ts';
import { usageError } from '../failure.ts';

export function canAsk(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

function requireTerminal(): void {
  if (canAsk()) return;
  throw usageError(
    'This needs confirming and there is no terminal to ask on. Add --yes to go ahead.',
  );
}

/** Whether a change must be confirmed. It fails early if there is nobody to ask. */
export function needsConfirming({ yes, dryRun }: Flags): boolean {
  if (yes || dryRun) return false;
  requireTerminal();
  return true;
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
