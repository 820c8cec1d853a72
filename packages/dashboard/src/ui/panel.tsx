import { Stack, type StackProps } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import classes from './ui.module.css';

export function Panel(props: Omit<ComponentProps<'section'>, 'className'>): ReactNode {
  return <section className={classes.panel} {...props} />;
}

/** A padded panel that stacks its children. */
export function Card(props: Omit<StackProps, 'className'>): ReactNode {
  return <Stack component="section" className={classes.panel} data-padded gap="sm" {...props} />;
}
