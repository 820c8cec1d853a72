import { count, LIMITS, WafEventsQuery } from '@tidemark/contracts';
import { SearchX, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { LiveView } from '../live/live-view.tsx';
import { useAnswer } from '../live/use-polled.ts';
import type { ZoneRef } from '../paths.ts';
import { Panel } from '../ui/panel.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { FinePrint, Section } from '../ui/section.tsx';
import { Notice } from '../ui/states.tsx';
import { useUrlState } from '../ui/use-url-state.ts';
import { RequestEntry, type RequestEntryProps } from './request-entry.tsx';
import { groupByRequest } from './requests.ts';

const EVENTS_SHOWN = 100;
const WHY_NONE = `Events take a few seconds to arrive, and are kept for ${LIMITS.wafEventHours} hours at most. In a flood, only some are kept.`;

type EventsProps = ZoneRef & Omit<RequestEntryProps, 'matches'>;

export function Events(props: EventsProps): ReactNode {
  const [search, setSearch] = useUrlState('request_id');
  const id = WafEventsQuery.shape.request_id.safeParse(search.trim() || undefined);
  // It has room for a whole request id.
  const searchBox = (
    <SearchBox
      label="Find a request id"
      miw="min(100%, 350px)"
      value={search}
      onChange={setSearch}
    />
  );
  return (
    <Section title="Recent events" control={searchBox}>
      {id.success ? (
        <EventList {...props} requestId={id.data} />
      ) : (
        <Notice icon={SearchX} title="That is not a request id">
          A request id is 32 characters, from 0–9 and a–f. A blocked visitor is shown it, and every
          answer has it in <code>X-Request-Id</code>.
        </Notice>
      )}
    </Section>
  );
}

function EventList(props: EventsProps & { requestId: string | undefined }): ReactNode {
  const { org, zone, requestId, ...entry } = props;
  const query = { request_id: requestId, limit: requestId ? LIMITS.pageSize : EVENTS_SHOWN };
  const events = useAnswer('listWafEvents', { params: { org, zone }, query });

  return (
    <LiveView live={events}>
      {({ items, more }) =>
        items.length === 0 ? (
          <NoEvents isSearch={requestId !== undefined} />
        ) : (
          <>
            {more && (
              <FinePrint>
                These are the newest {count(items.length, 'event')}. Older ones are left out, and
                the last request may have more matches. A search by request id covers them all.
              </FinePrint>
            )}
            <Panel>
              {groupByRequest(items).map((matches) => (
                <RequestEntry key={matches[0].request_id} matches={matches} {...entry} />
              ))}
            </Panel>
          </>
        )
      }
    </LiveView>
  );
}

function NoEvents({ isSearch }: { isSearch: boolean }): ReactNode {
  return isSearch ? (
    <Notice icon={SearchX} title="This zone has no event with that request id">
      {WHY_NONE} This page keeps looking.
    </Notice>
  ) : (
    <Notice icon={ShieldCheck} title="No recent events">
      Requests that the WAF blocks or detects appear here. {WHY_NONE}
    </Notice>
  );
}
