import { useMutation } from '@tanstack/react-query';
import { useRef } from 'react';
import { isRefusal } from '../live/follow.ts';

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

/** The one way to send anything but a read. One request is under way at most, however fast the clicks come. */
export function useSend<Request>(
  perform: (request: Request) => Promise<unknown>,
): Sending<Request> {
  // `isPending` turns true only with a later render.
  const isUnderWay = useRef(false);
  const { mutate, reset, variables, isPending, error } = useMutation({
    mutationFn: perform,
    onSettled: () => {
      isUnderWay.current = false;
    },
  });
  return {
    isSending: isPending,
    request: variables,
    error,
    isUnconfirmed: error !== null && !isRefusal(error),
    send(request: Request): void {
      if (isUnderWay.current) return;
      isUnderWay.current = true;
      mutate(request);
    },
    reset,
  };
}
