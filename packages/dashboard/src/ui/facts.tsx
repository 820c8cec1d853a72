import type { ReactNode } from 'react';
import classes from './facts.module.css';
import { Panel } from './panel.tsx';

export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <Panel>
      <dl className={classes.facts}>
        {Object.entries(facts).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
