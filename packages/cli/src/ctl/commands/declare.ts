import { Command, Option, type ParseOptionsResult } from 'commander';
import { EXIT } from '../../exit.ts';
import { addExamples, fullName } from '../../help.ts';
import { type Action, DEFAULT, DEFAULT_WAIT, type Flags } from '../context.ts';

const OPTIONAL_VALUE_FLAGS = ['--wait', '--rollout'];

export interface Declaration {
  /** The name and the arguments: `set <zone> <settings...>`. */
  usage: string;
  summary: string;
  /** The arguments of each example, without the command's name. Default: the bare command. */
  examples?: string[];
  /** Others accept --yes too, unseen, so that a script can pass it to every command. */
  asks?: boolean;
  /** Loaded only when the command runs. */
  action: () => Promise<Action>;
}

class ActionCommand extends Command {
  // Commander would take the argument after a bare --wait for its value.
  override parseOptions(args: string[]): ParseOptionsResult {
    const optionsEnd = args.includes('--') ? args.indexOf('--') : args.length;
    const explicit = args.map((arg, index) =>
      OPTIONAL_VALUE_FLAGS.includes(arg) && index < optionsEnd ? `${arg}=${DEFAULT}` : arg,
    );
    return super.parseOptions(explicit);
  }
}

/** Collects the values of an option that may repeat. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addOrgOption(command: Command): Command {
  return command.option('--org <org>', "organisation (default: TIDEMARK_ORG, else the token's)");
}

export function addCommonOptions(command: Command): Command {
  return addOrgOption(command).option(
    '--json',
    'print one JSON document; progress goes to standard error',
  );
}

export function declareGroup(
  parent: Command,
  name: string,
  summary: string,
  example: string,
): Command {
  return addExamples(parent.command(name).description(summary), [example]);
}

export function declare(group: Command, declaration: Declaration): Command {
  const [name, ...argumentNames] = declaration.usage.split(' ');
  const command = new ActionCommand(name).copyInheritedSettings(group);
  group.addCommand(command.description(declaration.summary));
  for (const argumentName of argumentNames) command.argument(argumentName);

  command.exitOverride((error) => {
    if (error.exitCode !== 0 && command.optsWithGlobals<Flags>().json) {
      const detail = error.message.replace(/^error: /, '');
      console.log(JSON.stringify({ error: { code: 'usage', detail, exit_code: EXIT.usage } }));
    }
    throw error;
  });
  command.action(async () => {
    const [{ runAction }, action] = await Promise.all([import('../run.ts'), declaration.action()]);
    const isOpenWaf = fullName(command).startsWith('openwaf-cloud ');
    await runAction(action, command.processedArgs, command.optsWithGlobals<Flags>(), isOpenWaf);
  });
  addCommonOptions(command).addOption(
    new Option('-y, --yes', 'do not ask').hideHelp(!declaration.asks),
  );
  return addExamples(command, declaration.examples ?? ['']);
}

export function nowOption(): Option {
  return new Option('--now', 'skip the rollout that a policy requires; needs --reason');
}

export function allOption(): Option {
  return new Option('--all', 'show every node, however large the fleet');
}

export function addScopeOptions(command: Command): Command {
  return command
    .addOption(allOption())
    .option('--role <role>', 'count only the dns or the web nodes')
    .option('--pool <pool>', 'count only the nodes of this pool');
}

export function addWaitOptions(command: Command): Command {
  return addScopeOptions(command)
    .option('--ignore-offline', 'do not wait for offline nodes')
    .option('--fail-fast', 'stop waiting at the first rejection')
    .option('--verify', 'after the wait, ask each node itself, as `zones verify` does');
}

/** Its value must follow an equals sign. List it in `OPTIONAL_VALUE_FLAGS`. */
export function optionalValueOption(flag: string, value: string, description: string): Option {
  const option = new Option(`${flag} <${value}>`, description);
  option.flags = `${flag}[=${value}]`;
  return option;
}

/** Declares a command that makes versions of zones, with no one present version to start from. */
export function declareBulkChange(group: Command, declaration: Declaration): Command {
  const description = `wait until every node serves the change: ${DEFAULT_WAIT}, or --wait=90s`;
  const wait = optionalValueOption('--wait', 'duration', description);
  const command = declare(group, { ...declaration, asks: true })
    .option('--reason <text>', 'why, for the history')
    .option('--dry-run', 'show the diff and change nothing')
    .addOption(wait);
  return addWaitOptions(command);
}

/** Declares a command that makes a new version of one zone. */
export function declareChange(group: Command, declaration: Declaration): Command {
  const description = 'change nothing, and exit 3, unless the zone is at this version';
  return declareBulkChange(group, declaration).option('--if-version <version>', description);
}

/** Declares a change of records or settings, which can go out as a rollout. */
export function declareEdit(group: Command, declaration: Declaration): Command {
  const description =
    'try it on waves of nodes first (default: 1,10%,50%); --wait then follows them';
  return declareChange(group, declaration)
    .addOption(optionalValueOption('--rollout', 'waves', description))
    .option('--bake <duration>', 'rollouts: how long to watch each wave (default: 30s)')
    .option('--manual', 'rollouts: pause after each wave')
    .option(
      '--check <check>',
      'rollouts: [host]/path[=status] or name/TYPE, which must be answered; may repeat',
      repeated,
    )
    .option('--replace', "rollouts: abort the zone's active one");
}
