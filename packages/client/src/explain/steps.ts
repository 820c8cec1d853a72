import {
  describeCaches,
  describeCut,
  listSome,
  quote,
  type RecordLookup,
  type RecordSet,
} from '@tidemark/contracts';
import { nodesBehind, problemsFirst } from '../nodes.ts';
import type { ZoneFacts } from './facts.ts';

const MOST_LINES = 10;

export interface Step {
  title: string;
  lines: string[];
  /** Why it is not live, if this step shows that. It follows "… is not live: ". */
  obstacle?: string;
}

function describeSet({ content, ttl }: RecordSet): string {
  return `${listSome(content.map(quote), 5)} with a TTL of ${ttl} s`;
}

function describeRecord({ name, type, answer, last_change }: RecordLookup): string[] {
  const isOwn = answer?.name === name && answer.type === type;
  const standIn = answer
    ? `; ${answer.name}/${answer.type} answers in its place, with ${describeSet(answer)}`
    : '';
  const lines = [
    isOwn ? `${name}/${type} is ${describeSet(answer)}.` : `There is no ${name}/${type}${standIn}.`,
  ];
  if (!answer && name === '@' && type === 'NS')
    lines.push('Edges answer with their own name servers.');
  if (last_change) {
    const { author, version, created_at } = last_change;
    const lastStep = answer ? 'made that so' : 'deleted it';
    lines.push(
      `${quote(author)} ${isOwn ? 'set it' : lastStep} in version ${version}, at ${created_at}.`,
    );
  }
  return lines;
}

export function desiredStep({ latest, lookup, propagation, isOneRecord }: ZoneFacts): Step {
  const { version, author, created_at, reason } = latest;
  const why = reason ? `: ${quote(reason)}` : '';
  const lines = [
    `Version ${version} of ${propagation.zone}, made by ${quote(author)} at ${created_at}${why}.`,
    ...(isOneRecord ? lookup.records.flatMap(describeRecord) : []),
  ];
  if (propagation.deleted) return { title: 'Desired', lines, obstacle: 'the zone is deleted' };
  return { title: 'Desired', lines };
}

export function rolloutStep({ rollout, lookup, isOneRecord }: ZoneFacts): Step {
  if (!rollout) return { title: 'Rollout', lines: ['None is under way.'] };
  const { id, author, state, why, diff } = rollout;
  const edited = diff.records.map(({ name, type }) => `${name}/${type}`);
  const paths = (diff.files ?? []).map(({ path }) => quote(path));
  const changes = listSome([...diff.settings.map(({ name }) => name), ...edited, ...paths]);
  const lines = [
    `Rollout ${id}, by ${quote(author)}, is ${state}${why ? `: ${quote(why)}` : ''}. It changes ${changes}.`,
  ];
  const concerns = lookup.records.some(({ name, type }) => edited.includes(`${name}/${type}`));
  if (isOneRecord && !concerns) return { title: 'Rollout', lines };
  const obstacle =
    state === 'aborted'
      ? 'an aborted rollout of it is still on some nodes'
      : `a ${state} rollout has a change of it on only some nodes`;
  return { title: 'Rollout', lines, obstacle };
}

/** They have steps of their own. */
const CAVEATS_TOLD_APART = ['caches', 'rollout'];

export function nodesStep({ propagation }: ZoneFacts): Step {
  const { version, message, propagated, pools, caveats } = propagation;
  const behind = problemsFirst(nodesBehind(propagation));
  const lines = [
    message,
    ...behind
      .slice(0, MOST_LINES)
      .map((node) => `${node.name} (${node.status}): ${quote(node.message)}`),
    ...caveats
      .filter(({ reason }) => !CAVEATS_TOLD_APART.includes(reason))
      .map((caveat) => caveat.message),
  ];
  const step = { title: 'Nodes', lines };
  if (behind.length > 0) {
    const names = behind.map(({ name }) => name);
    return { ...step, obstacle: `version ${version} is not confirmed by ${listSome(names, 3)}` };
  }
  if (pools.length === 0) return { ...step, obstacle: 'the zone is on no node' };
  return propagated ? step : { ...step, obstacle: `version ${version} is not propagated` };
}

export function httpsSteps({ lookup }: ZoneFacts): Step[] {
  const hosts = lookup.web?.without_https ?? [];
  if (hosts.length === 0) return [];
  const lack = `${listSome(hosts)} has no HTTPS, for lack of a certificate`;
  return [{ title: 'HTTPS', lines: [`${lack}. \`certs show\` tells more.`], obstacle: lack }];
}

export function dnssecSteps({ dnssec }: ZoneFacts): Step[] {
  if (!dnssec) return [];
  const { stage, message, confirmed_until: until } = dnssec;
  const step = { title: 'DNSSEC', lines: [`Stage ${stage}. ${message}`] };
  const hasExpired = until !== null && Date.parse(until) < Date.now();
  return [hasExpired ? { ...step, obstacle: 'signatures may have expired on some node' } : step];
}

export function hidingStep({ lookup, isOneRecord }: ZoneFacts): Step {
  const title = 'Hidden';
  const hidden = lookup.records.flatMap(
    ({ name, type, answer, below, is_referral, blocked_wildcard: blocked }) => {
      if (blocked && isOneRecord)
        return `the wildcard ${blocked.wildcard} does not answer for ${name}, because ${blocked.by} makes that name exist`;
      const matters = below && !is_referral && (answer || isOneRecord);
      return matters ? `${name}/${type} is hidden by ${describeCut(below)}` : [];
    },
  );
  if (hidden.length === 0) {
    const subject = isOneRecord ? 'it' : 'the record sets that were changed last';
    return { title, lines: [`No delegation or other zone hides ${subject}.`] };
  }
  const lines = hidden.slice(0, MOST_LINES).map((fact) => `${fact}.`);
  return { title, lines, obstacle: hidden[0] };
}

export function cachesStep({ cachedUntil, propagation }: ZoneFacts): Step {
  const line = propagation.propagated
    ? (describeCaches(cachedUntil) ?? 'No TTL of an old answer is known to be still running.')
    : "The old answer's TTL starts to run once every node has the change.";
  return { title: 'Caches', lines: [line] };
}
