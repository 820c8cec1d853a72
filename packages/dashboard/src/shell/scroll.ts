// The browser restores a scroll position before a page has loaded its lists, when it is still too short.

const RESTORE_MS = 3000;

const positionsByAddress = new Map<string, number>();
let restoring: AbortController | null = null;

function address(): string {
  return location.pathname + location.search;
}

function restore(top: number): void {
  restoring?.abort();
  restoring = new AbortController();
  const stop = restoring;
  const observer = new ResizeObserver(() => scrollTo({ top }));
  observer.observe(document.body);
  stop.signal.addEventListener('abort', () => observer.disconnect());
  for (const type of ['wheel', 'pointerdown', 'keydown', 'pushState'])
    addEventListener(type, () => stop.abort(), { signal: stop.signal });
  setTimeout(() => stop.abort(), RESTORE_MS);
}

function isRestoring(): boolean {
  return restoring?.signal.aborted === false;
}

export function keepScrollPositions(): void {
  history.scrollRestoration = 'manual';
  addEventListener('scroll', () => isRestoring() || positionsByAddress.set(address(), scrollY), {
    passive: true,
  });
  addEventListener('popstate', () => restore(positionsByAddress.get(address()) ?? 0));
}

/** For a new page, unless Back or Forward led to it. */
export function scrollToStart(): void {
  if (!isRestoring()) scrollTo({ top: 0 });
}
