import type { ComponentProps, ReactNode } from 'react';
import classes from './ui.module.css';

type PanelProps = Omit<ComponentProps<'section'>, 'className'> & { padded?: boolean };

export function Panel({ padded, ...rest }: PanelProps): ReactNode {
  return <section className={classes.panel} data-padded={padded} {...rest} />;
}
