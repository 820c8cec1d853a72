import type { ComponentProps, ReactNode } from 'react';
import classes from './ui.module.css';

type PanelProps = Omit<ComponentProps<'section'>, 'className'> & { padded?: boolean };

export function Panel({ padded, ...rest }: PanelProps): ReactNode {
  return <section className={classes.panel} data-padded={padded} {...rest} />;
}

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
