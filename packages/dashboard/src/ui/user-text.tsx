import { printable } from '@tidemark/contracts';
import type { ReactNode } from 'react';
import { NONE } from './format.ts';
import classes from './ui.module.css';

/** Text from a user or a node. Control characters show as escapes and cannot reorder the page. */
export function UserText({ text }: { text: string | null | undefined }): ReactNode {
  if (text === null || text === undefined) return NONE;
  return <bdi className={classes.userText}>{text.replace(/[^\n\t]+/g, printable)}</bdi>;
}

/** Unlike `UserText` it escapes line breaks too, so that the text cannot fake a line of the page. */
export function UserLine({ text }: { text: string }): ReactNode {
  return <bdi>{printable(text)}</bdi>;
}
