import { useSearchParams } from 'wouter';

/** State kept in the URL, so that a copied link shows the same view. */
export function useUrlState(name: string): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();

  function set(value: string): void {
    const next = new URLSearchParams(location.search);
    if (value === '') next.delete(name);
    else next.set(name, value);
    setParams(next, { replace: true });
  }

  return [params.get(name) ?? '', set];
}
