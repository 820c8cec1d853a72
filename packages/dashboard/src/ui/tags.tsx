import type { ReactNode } from 'react';
import classes from './ui.module.css';

interface TagsProps {
  names: string[];
  render?: (name: string) => ReactNode;
}

export function Tags({ names, render }: TagsProps): ReactNode {
  if (names.length === 0) return 'none';
  return (
    <span className={classes.tags}>
      {names.map((name) => (
        <span key={name}>{render?.(name) ?? name}</span>
      ))}
    </span>
  );
}
