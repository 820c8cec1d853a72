import type { buildProgram } from '../../../packages/cli/src/main.ts';
import { demand } from './compare.ts';

type Command = ReturnType<typeof buildProgram>;

function* optionFacts(place: string, option: Command['options'][number]) {
  for (const flag of [option.long, option.short].filter(Boolean)) {
    if (!option.required) yield `${place} ${flag}`;
    if (option.required || option.optional) yield `${place} ${flag} <value>`;
  }
  yield* (option.argChoices ?? []).map((choice) => `${place} ${option.long} can be ${choice}`);
  if (option.mandatory) yield demand(place, option.long);
}

export function* commandFacts(command: Command, parent = 'command') {
  const place = `${parent} ${command.name()}`;
  yield place;
  yield* command.aliases().map((alias) => `${parent} ${alias}`);
  for (const option of command.options) yield* optionFacts(place, option);
  for (const [index, argument] of command.registeredArguments.entries()) {
    const name = `argument ${index + 1}`;
    yield `${place} ${name}`;
    if (argument.variadic) yield `${place} ${name} repeats`;
    yield* (argument.argChoices ?? []).map((choice) => `${place} ${name} can be ${choice}`);
    if (argument.required) yield demand(place, name);
  }
  for (const child of command.commands) yield* commandFacts(child, place);
}
