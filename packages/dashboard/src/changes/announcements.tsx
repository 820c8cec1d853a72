import { Anchor } from '@mantine/core';
import { createContext, type ReactNode, useContext, useState } from 'react';
import { WARNING } from '../ui/accent.ts';
import { Banner } from '../ui/banner.tsx';
import { UserText } from '../ui/user-text.tsx';

interface Announcement {
  title: string;
  text: string;
}

interface Announcer {
  shown: Announcement[];
  announce(announcement: Announcement): void;
  dismiss(announcement: Announcement): void;
}

const AnnouncerContext = createContext<Announcer>({ shown: [], announce() {}, dismiss() {} });

/** Holds what the user must learn of a request after its dialog has gone. It stays until dismissed. */
export function AnnouncementsProvider({ children }: { children: ReactNode }): ReactNode {
  const [shown, setShown] = useState<Announcement[]>([]);
  const announcer: Announcer = {
    shown,
    announce: (added) => setShown((all) => [...all, added]),
    dismiss: (dismissed) => setShown((all) => all.filter((each) => each !== dismissed)),
  };
  return <AnnouncerContext value={announcer}>{children}</AnnouncerContext>;
}

export function useAnnounce(): Announcer['announce'] {
  return useContext(AnnouncerContext).announce;
}

export function Announcements(): ReactNode {
  const { shown, dismiss } = useContext(AnnouncerContext);
  return shown.map((announcement, place) => (
    <Banner key={place} role="alert" accent={WARNING} title={announcement.title}>
      <UserText text={announcement.text} />{' '}
      <Anchor component="button" inherit underline="always" onClick={() => dismiss(announcement)}>
        Dismiss
      </Anchor>
    </Banner>
  ));
}
