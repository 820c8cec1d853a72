import type { ReactNode } from 'react';
import { Panel } from './panel.tsx';
import classes from './ui.module.css';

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
