import { useSyncExternalStore } from 'react';

const TOKEN_KEY = 'tidemark.token';
/** When any tab last signed out. A tab's own token counts only while it has the same value. */
const SIGNED_OUT_KEY = 'tidemark.signed-out';

export interface TokenState {
  token: string | null;
  /** Why the last token was dropped, unless the user signed out. */
  problem: string | null;
}

/** The tab's token that a link has taken the place of, until the link's is known to work. */
let replacedToken: string | null = null;

const listeners = new Set<() => void>();

/** Where the browser blocks storage, a token lasts until the page is reloaded. */
function withStorage<Result>(use: () => Result): Result | null {
  try {
    return use();
  } catch {
    return null;
  }
}

function storedToken(): string | null {
  return withStorage(() => {
    const lastSignOut = localStorage.getItem(SIGNED_OUT_KEY);
    if (sessionStorage.getItem(SIGNED_OUT_KEY) !== lastSignOut)
      sessionStorage.removeItem(TOKEN_KEY);
    if (lastSignOut !== null) sessionStorage.setItem(SIGNED_OUT_KEY, lastSignOut);
    return sessionStorage.getItem(TOKEN_KEY) ?? localStorage.getItem(TOKEN_KEY);
  });
}

let state: TokenState = { token: storedToken(), problem: null };

function update(next: TokenState): void {
  state = next;
  for (const listener of listeners) listener();
}

/** The token is kept for this tab alone, and a remembered one stays, unless `remember` is set. */
export function signIn(token: string, remember = false): void {
  withStorage(() => (remember ? localStorage : sessionStorage).setItem(TOKEN_KEY, token));
  update({ token, problem: null });
}

/** In every tab. */
export function signOut(): void {
  forgetReplacedToken();
  withStorage(() => {
    localStorage.removeItem(TOKEN_KEY);
    localStorage.setItem(SIGNED_OUT_KEY, String(Date.now()));
  });
  update({ token: storedToken(), problem: null });
}

/** Forgets a token that does not work, and goes back to the one before it, if there is any. */
export function dropToken(token: string, problem: string): void {
  withStorage(() => {
    for (const storage of [sessionStorage, localStorage]) {
      if (storage.getItem(TOKEN_KEY) === token) storage.removeItem(TOKEN_KEY);
    }
    if (replacedToken && replacedToken !== token) sessionStorage.setItem(TOKEN_KEY, replacedToken);
  });
  forgetReplacedToken();
  if (state.token === token) update({ token: storedToken(), problem });
}

export function forgetReplacedToken(): void {
  replacedToken = null;
}

export function dismissProblem(): void {
  update({ ...state, problem: null });
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useToken(): TokenState {
  return useSyncExternalStore(subscribe, () => state);
}

export function followOtherTabs(): void {
  function follow(): void {
    const token = storedToken();
    if (token !== state.token) update({ token, problem: null });
  }
  addEventListener('storage', follow);
  // A page that comes back from the browser's back-forward cache has missed those events.
  addEventListener('pageshow', (event) => event.persisted && follow());
}

/** Takes `#token=…` out of the address before anything is drawn, so no copied link holds it. */
export function acceptSignInLinks(): void {
  function accept(): void {
    const token = new URLSearchParams(location.hash.slice(1)).get('token');
    if (token === null) return;
    const address = new URL(location.href);
    address.hash = '';
    history.replaceState(null, '', address);
    replacedToken ??= withStorage(() => sessionStorage.getItem(TOKEN_KEY));
    signIn(token);
  }
  accept();
  addEventListener('hashchange', accept);
}
