import { useEffect, useRef, useState } from 'react';
import { isRefusal, toError } from '../live/follow.ts';
import { dropIfEnded, useSession } from '../session/session.ts';
import { useAnnounce } from './announcements.tsx';

interface SendState<Request> {
  isSending: boolean;
  /** The last request, and its error until the next one. */
  request: Request | undefined;
  error: Error | null;
}

const IDLE: SendState<never> = { isSending: false, request: undefined, error: null };

export interface Sending<Request> extends SendState<Request> {
  /** The last request failed, but may have taken effect. */
  isUnconfirmed: boolean;
  send(request: Request): void;
  reset(): void;
}

interface SendOptions<Request, Result> {
  /** Follows "The request to". With it, the outcome is announced if the user has left meanwhile. */
  describe?: (request: Request) => string;
  /** Not called once the user has left. */
  onSuccess?: (result: Result) => void;
}

function describeOutcome(error: Error | null): string {
  if (error === null) return 'It succeeded.';
  if (isRefusal(error)) return `It was refused. ${error.message}`;
  return `It was not confirmed, and may have taken effect all the same. ${error.message}`;
}

/** Makes the browser ask before the tab is closed or reloaded. */
function preventUnload(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

/** The one way to send what a button asks for. One request is under way at most, however fast the clicks come. */
export function useSend<Request, Result>(
  perform: (request: Request) => Promise<Result>,
  { describe, onSuccess }: SendOptions<Request, Result> = {},
): Sending<Request> {
  const { token } = useSession();
  const announce = useAnnounce();
  const isUnderWay = useRef(false);
  const [state, setState] = useState<SendState<Request>>(IDLE);
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  async function send(request: Request): Promise<void> {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setState({ isSending: true, request, error: null });
    if (describe) addEventListener('beforeunload', preventUnload);
    let error: Error | null = null;
    try {
      const result = await perform(request);
      if (isShown.current) onSuccess?.(result);
    } catch (thrown) {
      error = toError(thrown);
      dropIfEnded(token, error);
    }
    isUnderWay.current = false;
    setState({ isSending: false, request, error });
    removeEventListener('beforeunload', preventUnload);
    if (!isShown.current && describe) {
      const title = `You left during the request to ${describe(request)}`;
      announce({ title, text: describeOutcome(error) });
    }
  }

  const isUnconfirmed = state.error !== null && !isRefusal(state.error);
  return { ...state, isUnconfirmed, send, reset: () => setState(IDLE) };
}
