import type { ReactNode } from 'react';
import classes from './ui.module.css';

export function Tags({ names }: { names: string[] }): ReactNode {
  if (names.length === 0) return 'none';
  return (
    <span className={classes.tags}>
      {names.map((name) => (
        <span key={name}>{name}</span>
      ))}
    </span>
  );
}
