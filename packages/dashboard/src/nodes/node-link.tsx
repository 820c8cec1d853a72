import type { ReactNode } from 'react';
import { nodePath } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { TextLink } from '../ui/controls.tsx';
import { UserText } from '../ui/user-text.tsx';

/** Only whoever sees the fleet may see a node's page. */
export function NodeLink({ name, isInText }: { name: string; isInText?: boolean }): ReactNode {
  if (!useSession().seesFleet) return name;
  return (
    <TextLink href={nodePath(name)} underline={isInText ? 'always' : 'hover'}>
      {name}
    </TextLink>
  );
}

/** A sentence of the server's, with a link for each of these names in it. */
export function TextWithNodes({ text, names }: { text: string; names: string[] }): ReactNode {
  return text
    .split(/([ ,]+)/)
    .map((word, place) =>
      names.includes(word) ? (
        <NodeLink key={place} name={word} isInText />
      ) : (
        <UserText key={place} text={word} />
      ),
    );
}
