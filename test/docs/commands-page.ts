import { fullName } from '../../packages/cli/src/help.ts';
import { buildProgram } from '../../packages/cli/src/main.ts';

type Command = ReturnType<typeof buildProgram>;
type Option = Command['options'][number];

/** An option that this many commands take with one meaning is explained once, at the end. */
const SHARED_FROM = 3;

const withDescendants = (command: Command): Command[] => [
  command,
  ...command.commands.flatMap(withDescendants),
];

/** Markdown would take a bare `<dir>` for HTML, and hide it. */
const prose = (text: string) => text.replace(/`[^`]*`|</g, (part) => (part === '<' ? '\\<' : part));

function explain({ flags, description, defaultValue, mandatory }: Option) {
  const fallback = defaultValue === undefined ? '' : ` (default: ${defaultValue})`;
  return `\`${flags}\`: ${prose(description)}${mandatory ? ' (required)' : fallback}`;
}

/** Its visible options, less those that a command above it lists. */
function ownOptions(command: Command) {
  const above = new Set<string>();
  for (let { parent } = command; parent; { parent } = parent) {
    for (const option of parent.options) above.add(explain(option));
  }
  return command.options.filter((option) => !option.hidden && !above.has(explain(option)));
}

/** The most common meaning of each flag, where enough commands have it. */
function sharedMeanings(commands: Command[]) {
  const options = commands.flatMap(ownOptions);
  const uses = (meaning?: string) => options.filter((one) => explain(one) === meaning).length;
  const shared = new Map<string, string>();
  for (const option of options) {
    const toBeat = Math.max(SHARED_FROM - 1, uses(shared.get(option.long)));
    if (uses(explain(option)) > toBeat) shared.set(option.long, explain(option));
  }
  return shared;
}

function usage(command: Command) {
  const words = command.registeredArguments.map((argument) => {
    const name =
      (argument.argChoices?.join('|') ?? argument.name()) + (argument.variadic ? '...' : '');
    return argument.required ? `<${name}>` : `[${name}]`;
  });
  return [fullName(command).replace(/^tidemark (ctl )?/, ''), ...words].join(' ');
}

export function commandsPage() {
  const commands = buildProgram('tidemark').commands.flatMap(withDescendants);
  const shared = sharedMeanings(commands);
  const isShared = (option: Option) => shared.get(option.long) === explain(option);

  function entry(command: Command) {
    const options = ownOptions(command);
    if (command.commands.length > 0 && options.length === 0) return [];
    const flags = options.filter(isShared).map(({ long }) => `\`${long}\``);
    return [
      `- **\`${usage(command)}\`**: ${prose(command.description())}`,
      ...options.filter((option) => !isShared(option)).map((option) => `  - ${explain(option)}`),
      ...(flags.length > 0 ? [`  - ${flags.join(', ')}`] : []),
    ];
  }

  const sections = new Map<string, string[]>([['tidemark', []]]);
  for (const command of commands) {
    let group = command.commands.length > 0 ? command : command.parent;
    if (!fullName(group).startsWith('tidemark ctl')) group = null;
    const heading = group ? fullName(group) : 'tidemark';
    sections.set(heading, [...(sections.get(heading) ?? []), ...entry(command)]);
  }
  sections.set(
    'Shared options',
    [...shared.values()].map((meaning) => `- ${meaning}`),
  );

  return `<!-- Written by \`npm run docs\` from packages/cli. Do not edit. -->

# Commands

Every command's \`--help\` has an example. An option that is only named is explained under
[Shared options](#shared-options). [Changing a zone](../zones/changes.md) has the exit codes and the JSON output.
${[...sections].map(([heading, lines]) => `\n## ${heading}\n\n${lines.join('\n')}\n`).join('')}`;
}
