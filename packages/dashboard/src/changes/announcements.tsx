import { type UseListStateReturnValue, useListState } from '@mantine/hooks';
import { createContext, type ReactNode, useContext } from 'react';
import { Banner } from '../ui/banner.tsx';
import { UserText } from '../ui/user-text.tsx';

interface Announcement {
  title: string;
  text: string;
}

const AnnouncerContext = createContext<UseListStateReturnValue<Announcement> | null>(null);

/** Holds what the user must learn of a request after its dialog has gone. It stays until dismissed. */
export function AnnouncementsProvider({ children }: { children: ReactNode }): ReactNode {
  return <AnnouncerContext value={useListState<Announcement>()}>{children}</AnnouncerContext>;
}

export function useAnnounce(): (announcement: Announcement) => void {
  const [, list] = useContext(AnnouncerContext) ?? [];
  return (announcement) => list?.append(announcement);
}

export function Announcements(): ReactNode {
  const [shown, list] = useContext(AnnouncerContext) ?? [];
  return shown?.map(({ title, text }, place) => (
    <Banner key={place} role="alert" title={title} onDismiss={() => list?.remove(place)}>
      <UserText text={text} />
    </Banner>
  ));
}
