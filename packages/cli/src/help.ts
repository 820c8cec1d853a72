import type { Command } from 'commander';

export function fullName(command: Command): string {
  return command.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}

/** Each example gives only the arguments; the command's name is put in front. */
export function addExamples(command: Command, examples: string[]): Command {
  return command.addHelpText('after', () => {
    const lines = examples.map((example) => `  ${fullName(command)} ${example}`.trimEnd());
    return `\n${lines.length > 1 ? 'Examples' : 'Example'}:\n${lines.join('\n')}`;
  });
}
