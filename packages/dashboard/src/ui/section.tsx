import type { ReactNode } from 'react';
import classes from './ui.module.css';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className={classes.section} aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Aside({ children }: { children: ReactNode }): ReactNode {
  return <p className={classes.aside}>{children}</p>;
}
