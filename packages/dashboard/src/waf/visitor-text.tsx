import { printable } from '@tidemark/contracts';
import type { ReactNode } from 'react';

/** Unlike `UserText` it escapes line breaks too, so that a visitor cannot fake a line of the page. */
export function VisitorText({ text }: { text: string }): ReactNode {
  return <bdi>{printable(text)}</bdi>;
}
