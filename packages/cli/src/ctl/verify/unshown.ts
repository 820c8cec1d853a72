import { DEFAULT_SETTINGS, type Lookup, listSome, type ZoneDiff } from '@tidemark/contracts';
import type { Protocol } from './probe.ts';

/** A request shows these, and whether there is an origin, but not which. */
const SHOWN_OVER_WEB = ['tls', 'force_https', 'certificate'];

/** The parts of a change on which no question that was asked bears. */
export function findUnshown(
  diff: ZoneDiff | null,
  { web }: Lookup,
  asked: Set<Protocol>,
): string[] {
  const wasWebAsked = asked.has('http') || asked.has('https');
  const defaults: Record<string, unknown> = DEFAULT_SETTINGS;
  const settings = (diff?.settings ?? []).filter(({ name, before, after }) => {
    // A new zone's diff lists every default.
    if (before === null && after === String(defaults[name])) return false;
    // The serial shows the stage, and the answers are validated.
    if (name.startsWith('dnssec')) return !asked.has('tcp');
    const isShown = name === 'origin' ? !before || !after : SHOWN_OVER_WEB.includes(name);
    return !(isShown && wasWebAsked);
  });
  const uncovered = web?.without_https ?? [];
  return [
    ...new Set(settings.map(({ name }) => name)),
    ...(diff?.records.length && !asked.has('udp') ? ['the records'] : []),
    ...(uncovered.length > 0 ? [`HTTPS for ${listSome(uncovered)}`] : []),
  ];
}
