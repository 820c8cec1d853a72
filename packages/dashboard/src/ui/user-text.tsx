import { printable } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import classes from './ui.module.css';

/** Text from a user or a node. Control characters show as escapes and cannot reorder the page. */
export function UserText({ text }: { text: string }): ReactNode {
  return <bdi className={classes.userText}>{text.replace(/[^\n\t]+/g, printable)}</bdi>;
}
