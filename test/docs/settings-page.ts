import { Fields } from '../../packages/agent/src/settings/settings.ts';
import { Environment, variableOf } from '../../packages/runtime/src/settings.ts';

const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** The default as a person would write it, or undefined if there is none. */
function defaultOf(schema) {
  const value = schema.def.defaultValue;
  if (value === undefined) return undefined;
  const isDuration = typeof value === 'number' && schema.safeParse('1d').data === UNITS.d;
  if (!isDuration) return String(value) || undefined;
  const [unit, size] = Object.entries(UNITS).find(([, size]) => value % size === 0);
  return `${value / size}${unit}`;
}

function linesOf(object, nameOf = (key: string) => key) {
  return Object.entries<typeof object>(object.shape).flatMap(([key, schema]) => {
    const name = nameOf(key);
    const inner = schema.def.innerType ?? schema;
    if (inner.shape) return linesOf(inner, (innerKey) => `${name}.${innerKey}`);
    if (inner.element?.shape) return linesOf(inner.element, (innerKey) => `${name}[].${innerKey}`);
    if (inner.valueType?.shape)
      return linesOf(inner.valueType, (innerKey) => `${name}.<org/bundle>.${innerKey}`);
    if (!schema.description) throw new Error(`Give the setting ${name} a .describe('…').`);

    // A description states a default that the schema lacks, or that depends on the machine.
    const [, meaning, stated] = /^(.*?)(?: \(default: (.*)\))?$/.exec(schema.description);
    const value = defaultOf(schema);
    const note = schema.safeParse(undefined).success
      ? (stated ?? (value && `\`${value}\``))
      : 'required';
    const choices = inner.def.type === 'enum' ? `: \`${inner.options.join('`, `')}\`` : '';
    return `- **\`${name}\`**${note ? ` (${note})` : ''}: ${meaning}${choices}`;
  });
}

export function settingsPage() {
  return `<!-- Written by \`npm run docs\` from the settings' schemas. Do not edit. -->

# Settings

Defaults are in brackets. A duration is written \`90\`, \`90s\`, \`2m\` or \`1h30m\`.

## The services

These are environment variables, with commas in lists. Give every replica the same values.
[The control plane](../operating/control-plane.md#the-stores) has the forms of the URLs.

${linesOf(Environment, variableOf).join('\n')}

## The agent

\`tidemark agent --config FILE\` reads YAML or JSON. Relative paths start at the file's folder, and an unknown setting
is an error. [Flags](commands.md#tidemark) override the file, which overrides the environment. The sections \`nsd\`,
\`nginx\` and their \`system\` are [optional](../operating/nsd-and-nginx.md), and so are [\`primary\`](../operating/secondaries.md) and [\`bundles\`](../zones/files.md).

${linesOf(Fields).join('\n')}
`;
}
