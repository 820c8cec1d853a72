import { type BundleFile, printable } from '@tidemark/contracts';
import { Files, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSend } from '../changes/use-send.ts';
import { LiveView } from '../live/live-view.tsx';
import { useAnswer } from '../live/use-polled.ts';
import type { ZoneRef } from '../paths.ts';
import { useSession } from '../session/session.ts';
import { PageHeading } from '../shell/layout.tsx';
import { SmallButton } from '../ui/controls.tsx';
import { formatNumber } from '../ui/format.ts';
import { SearchBox } from '../ui/search-box.tsx';
import { FinePrint } from '../ui/section.tsx';
import { Failure, Notice } from '../ui/states.tsx';
import { type Column, PlainTable } from '../ui/table.tsx';
import { useUrlState } from '../ui/use-url-state.ts';
import { UserLine } from '../ui/user-text.tsx';

const MOST_SHOWN = 200;

const COLUMNS: Column<BundleFile>[] = [
  {
    label: 'Path',
    isWide: true,
    render: ({ path }) => (
      <code>
        <UserLine text={path} />
      </code>
    ),
  },
  { label: 'Bytes', width: '120px', render: ({ size }) => formatNumber(size) },
  { label: 'Executable', width: '120px', render: ({ executable }) => (executable ? 'yes' : 'no') },
  {
    label: 'SHA-256',
    width: '150px',
    render: ({ sha256 }) => <code title={sha256}>{sha256.slice(0, 12)}</code>,
  },
];

function saveAs(path: string, bytes: Uint8Array): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: 'application/octet-stream' }));
  link.download = path.slice(path.lastIndexOf('/') + 1);
  link.click();
  URL.revokeObjectURL(link.href);
}

export function FilesPage({ org, zone }: ZoneRef): ReactNode {
  const { client } = useSession();
  const [search, setSearch] = useUrlState('search');
  const live = useAnswer('listFiles', { params: { org, zone } });
  const download = useSend(async (path: string) =>
    saveAs(path, await client.call('getFile', { params: { org, zone, path } })),
  );
  const actions: Column<BundleFile> = {
    label: 'Actions',
    width: '130px',
    render: ({ path }) => (
      <SmallButton aria-label={`Download ${path}`} onClick={() => download.send(path)}>
        Download
      </SmallButton>
    ),
  };
  return (
    <>
      <PageHeading title="Files" description="The files of the desired version.">
        <SearchBox label="Search by path" value={search} onChange={setSearch} />
      </PageHeading>
      {download.error && (
        <Failure
          error={download.error}
          onRetry={() => download.request && download.send(download.request)}
        />
      )}
      <LiveView live={live}>
        {({ items }) => {
          const found = items.filter(({ path }) =>
            path.toLowerCase().includes(search.toLowerCase()),
          );
          if (found.length === 0) return <NoFiles search={search} />;
          return (
            <>
              <PlainTable
                label="Files"
                columns={[...COLUMNS, actions]}
                rows={found.slice(0, MOST_SHOWN)}
                keyOf={({ path }) => path}
              />
              {found.length > MOST_SHOWN && (
                <FinePrint>
                  The first {MOST_SHOWN} of {formatNumber(found.length)}. Search to find the others.
                </FinePrint>
              )}
            </>
          );
        }}
      </LiveView>
    </>
  );
}

function NoFiles({ search }: { search: string }): ReactNode {
  return search === '' ? (
    <Notice icon={Files} title="This bundle has no files">
      Add a folder’s with <code>tidemark ctl files sync</code>.
    </Notice>
  ) : (
    <Notice icon={SearchX} title="No file matches">
      No file’s path contains “{printable(search)}”.
    </Notice>
  );
}
