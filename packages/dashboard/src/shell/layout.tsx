import { Group, Stack } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { printable } from '@tidemark/contracts';
import { createContext, type ReactNode, useContext, useEffect, useRef } from 'react';
import { Announcements } from '../changes/announcements.tsx';
import { SessionContext } from '../session/session.ts';
import { dismissProblem, useToken } from '../session/token.ts';
import { Banner } from '../ui/banner.tsx';
import { Aside, Spread } from '../ui/section.tsx';
import { spellDomain } from '../ui/user-text.tsx';
import { scrollToStart } from './scroll.ts';
import classes from './shell.module.css';

export const ZoneNameContext = createContext<string | undefined>(undefined);

export function Layout({ children }: { children: ReactNode }): ReactNode {
  const { problem } = useToken();
  const org = useContext(SessionContext)?.identity.org;
  return (
    <Stack component="main" className={classes.main}>
      {problem && (
        <Banner
          role="alert"
          title="You are signed in with your earlier token"
          onDismiss={dismissProblem}
        >
          The other one does not work. {problem}
        </Banner>
      )}
      {org?.suspended && (
        <Banner title={`The operator has suspended ${org.name}`}>
          Its zones are still served, but nothing can be changed.
        </Banner>
      )}
      <Announcements />
      {children}
    </Stack>
  );
}

interface PageHeadingProps {
  title: string;
  /** What the page is about, for the browser's tab. Default: the zone. */
  subject?: string;
  description: ReactNode;
  children?: ReactNode;
}

export function PageHeading(props: PageHeadingProps): ReactNode {
  const zoneName = useContext(ZoneNameContext);
  const { title, subject = zoneName, description, children } = props;
  useDocumentTitle(
    [title, subject && spellDomain(subject), 'Tidemark'].filter(Boolean).join(' · '),
  );
  const heading = useRef<HTMLHeadingElement>(null);
  // A new heading means a new page, and the router leaves the scroll position as it was.
  useEffect(() => {
    scrollToStart();
    // The link or button that led here may be gone, and the keyboard focus with it.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <Spread>
      <div>
        <h1 ref={heading} tabIndex={-1}>
          {printable(title)}
        </h1>
        <Aside>{description}</Aside>
      </div>
      {children && <Group gap="sm">{children}</Group>}
    </Spread>
  );
}
