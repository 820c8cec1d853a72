import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { isRefusal } from '../live/follow.ts';
import { useAnnounce } from './announcements.tsx';

export interface Sending<Request> {
  isSending: boolean;
  /** The last request, and its error until the next one. */
  request: Request | undefined;
  error: Error | null;
  /** The last request failed, but may have taken effect. */
  isUnconfirmed: boolean;
  send(request: Request): void;
  reset(): void;
}

interface SendOptions<Request, Result> {
  /** Follows "The request to". With it, the outcome is announced if the user has left meanwhile. */
  describe?: (request: Request) => string;
  /** Not called once the user has left. */
  onSuccess?: (result: Result, request: Request) => void;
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
  const announce = useAnnounce();
  const isUnderWay = useRef(false);
  // `isPending` turns true only after a timer, and a key pressed before that could close a dialog.
  const [hasBegun, setHasBegun] = useState(false);
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  const { mutate, reset, variables, isPending, error } = useMutation({
    mutationFn: perform,
    onMutate: () => describe && addEventListener('beforeunload', preventUnload),
    onSettled: (result, failure, request) => {
      isUnderWay.current = false;
      setHasBegun(false);
      removeEventListener('beforeunload', preventUnload);
      if (!isShown.current && describe) {
        const title = `You left during the request to ${describe(request)}`;
        announce({ title, text: describeOutcome(failure) });
      }
      if (isShown.current && !failure) onSuccess?.(result as Result, request);
    },
  });
  return {
    isSending: hasBegun || isPending,
    request: variables,
    error,
    isUnconfirmed: error !== null && !isRefusal(error),
    send(request: Request): void {
      if (isUnderWay.current) return;
      isUnderWay.current = true;
      setHasBegun(true);
      mutate(request);
    },
    reset,
  };
}
