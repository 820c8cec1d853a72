import type { Socket } from 'node:net';

// Over TCP, each message follows its length.

const LENGTH_BYTES = 2;

export function toFrame(message: Uint8Array): Buffer {
  return Buffer.concat([Uint8Array.of(message.length >> 8, message.length & 0xff), message]);
}

/** It reads no further than its consumer has come. */
export async function* readFrames(socket: Socket): AsyncGenerator<Uint8Array> {
  let buffered = Buffer.alloc(0);
  for await (const chunk of socket) {
    buffered = Buffer.concat([buffered, chunk]);
    while (buffered.length >= LENGTH_BYTES) {
      const end = LENGTH_BYTES + buffered.readUInt16BE(0);
      if (buffered.length < end) break;
      yield buffered.subarray(LENGTH_BYTES, end);
      buffered = buffered.subarray(end);
    }
  }
}
