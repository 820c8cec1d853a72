import { useSyncExternalStore } from 'react';

const STORAGE_KEY = 'tidemark.token';

export interface TokenState {
  token: string | null;
  /** Why the last token was dropped, unless the user signed out. */
  problem: string | null;
}

const listeners = new Set<() => void>();
let state: TokenState = { token: storedToken(), problem: null };

function storedToken(): string | null {
  try {
    return sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

function update(next: TokenState, remember: boolean): void {
  try {
    sessionStorage.removeItem(STORAGE_KEY);
    localStorage.removeItem(STORAGE_KEY);
    const storage = remember ? localStorage : sessionStorage;
    if (next.token !== null) storage.setItem(STORAGE_KEY, next.token);
  } catch {
    // Where the browser blocks storage, the token lasts until the page is reloaded.
  }
  state = next;
  for (const listener of listeners) listener();
}

/** The token is kept for this tab alone, unless `remember` is set. */
export function signIn(token: string, remember = false): void {
  update({ token, problem: null }, remember);
}

export function signOut(problem: string | null = null): void {
  update({ token: null, problem }, false);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useToken(): TokenState {
  return useSyncExternalStore(subscribe, () => state);
}

/** Takes `#token=…` out of the address before anything is drawn, so no copied link holds it. */
export function acceptSignInLinks(): void {
  function accept(): void {
    const token = new URLSearchParams(location.hash.slice(1)).get('token');
    if (token === null) return;
    const address = new URL(location.href);
    address.hash = '';
    history.replaceState(null, '', address);
    signIn(token);
  }
  accept();
  addEventListener('hashchange', accept);
}
