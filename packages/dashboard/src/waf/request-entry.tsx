import { type WafExclusion, whyNotExcludable } from '@tidemark/contracts';
import { Eye, ShieldOff, ShieldX } from 'lucide-react';
import type { ReactNode } from 'react';
import { NodeLink } from '../nodes/node-link.tsx';
import { Pill, type StatusStyle } from '../nodes/status.tsx';
import { SmallButton } from '../ui/controls.tsx';
import { FinePrint } from '../ui/section.tsx';
import { Time } from '../ui/time.tsx';
import { UserLine } from '../ui/user-text.tsx';
import { isAmong, type Matches, matchKey } from './requests.ts';
import classes from './waf.module.css';

const BLOCKED: StatusStyle = { label: 'Blocked', tone: 'bad', icon: ShieldX };
const DETECTED: StatusStyle = { label: 'Detected', tone: 'late', icon: Eye };
const EXCLUDED: StatusStyle = { label: 'Excluded', tone: 'neutral', icon: ShieldOff };

export interface RequestEntryProps {
  matches: Matches;
  exclusions: WafExclusion[];
  /** Null for a token that may not write. */
  onAllow: ((requestId: string) => void) | null;
}

export function RequestEntry({ matches, exclusions, onAllow }: RequestEntryProps): ReactNode {
  const [{ request_id: id, at, node, blocked, method, path }] = matches;
  const obstacle = whyNotExcludable(matches);
  const isAllowed = matches.every((match) => isAmong(match.exclusion, exclusions));

  return (
    <article className={classes.request} aria-label={`Request ${id}`}>
      <div>
        <Pill {...(blocked ? BLOCKED : DETECTED)} />
      </div>
      <div className={classes.subject}>
        <h3>
          <code>
            <UserLine text={method} /> <UserLine text={path} />
          </code>
        </h3>
        <FinePrint>
          <Time at={at} /> · <NodeLink name={node} isInText /> · <code>{id}</code>
        </FinePrint>
      </div>
      {onAllow && obstacle === null && !isAllowed && (
        <SmallButton
          className={classes.allow}
          aria-label={`Allow request ${id}`}
          onClick={() => onAllow(id)}
        >
          Allow
        </SmallButton>
      )}
      <ul aria-label="Matches">
        {matches.map((match) => (
          <li key={matchKey(match)}>
            <b>Rule {match.rule}</b>
            <span>
              <UserLine text={match.message} />
            </span>
            <span>
              {match.field === null ? (
                <FinePrint span>field not known</FinePrint>
              ) : (
                <code>
                  <UserLine text={match.field} />
                </code>
              )}
            </span>
            <span>{isAmong(match.exclusion, exclusions) && <Pill {...EXCLUDED} />}</span>
          </li>
        ))}
      </ul>
      {obstacle !== null && <FinePrint>{obstacle}</FinePrint>}
    </article>
  );
}
