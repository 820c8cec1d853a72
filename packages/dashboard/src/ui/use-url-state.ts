import { navigate, useSearch } from 'wouter/use-browser-location';

/** Empty values are left out. Unless the change is of the page, a list starts again from its first. */
export function setInUrl(values: Record<string, string>, state: unknown = null): void {
  const next = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries({ cursor: '', page: '', ...values })) {
    if (value === '') next.delete(name);
    else next.set(name, value);
  }
  navigate(location.pathname + (next.size > 0 ? `?${next}` : ''), { replace: true, state });
}

/** State kept in the URL, so that a reload, the back button and a copied link show the same view. */
export function useUrlState(name: string): [string, (value: string) => void] {
  // The router's own hook decodes the query once too often.
  const value = new URLSearchParams(useSearch()).get(name) ?? '';
  return [value, (next) => setInUrl({ [name]: next })];
}
