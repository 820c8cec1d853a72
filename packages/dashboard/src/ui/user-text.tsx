import { printable } from '@tidemark/contracts';
import { unicodeName } from '@tidemark/dns';
import type { ReactNode } from 'react';
import { NONE } from './format.ts';
import classes from './ui.module.css';

/** The first in a text, as a word of its own. */
const PUNYCODE_NAME = /(?<![^\s("])(?=[\w.-]{0,250}xn--)[\w-]+(\.[\w-]+)+/;

/** A Unicode name always comes with its punycode, since it could pass for another. */
export function spellDomain(name: string): string {
  const unicode = unicodeName(name);
  return printable(unicode === name ? name : `${unicode} (${name})`);
}

/** Text with its lines and tabs. Control characters show as escapes and cannot reorder the page. */
export function LiteralText({ text }: { text: string }): ReactNode {
  return <bdi className={classes.userText}>{text.replace(/[^\n\t]+/g, printable)}</bdi>;
}

/** A sentence from a user or a node. */
export function UserText({ text }: { text: string | null | undefined }): ReactNode {
  if (text === null || text === undefined) return NONE;
  return <LiteralText text={text.replace(PUNYCODE_NAME, spellDomain)} />;
}

/** Unlike `UserText` it adds nothing and escapes line breaks too, so that the text cannot fake a line of the page. */
export function UserLine({ text }: { text: string }): ReactNode {
  return <bdi>{printable(text)}</bdi>;
}
