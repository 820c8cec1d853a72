export interface Reply {
  status: number;
  /** The status line and the headers. */
  head: string;
  text: string;
}

const END_OF_HEAD = '\r\n\r\n';
const LAST_CHUNK = '\r\n0\r\n\r\n';
const CONTENT_LENGTH = /\r\ncontent-length: (\d+)/i;
const CHUNKED = /\r\ntransfer-encoding: chunked/i;

/** Reads one HTTP/1.1 answer. It takes the head to come in one piece, and a body to hold no CRLF. */
export class ReplyReader {
  readonly #keep: number;
  #head: string | null = null;
  #text = '';
  /** Null for a chunked body. */
  #bytesLeft: number | null = null;
  #tail = '\r\n';

  constructor(keep = Number.POSITIVE_INFINITY) {
    this.#keep = keep;
  }

  /** Returns the answer once it is complete. */
  take(bytes: Buffer, length: number): Reply | null {
    const start = this.#head === null ? this.#readHead(bytes, length) : 0;
    const room = this.#keep - this.#text.length;
    if (room > 0) this.#text += bytes.toString('latin1', start, Math.min(length, start + room));

    if (this.#bytesLeft !== null) {
      this.#bytesLeft -= length - start;
      return this.#bytesLeft > 0 ? null : this.#reply(this.#text);
    }
    const last = bytes.toString('latin1', Math.max(start, length - LAST_CHUNK.length), length);
    this.#tail = (this.#tail + last).slice(-LAST_CHUNK.length);
    if (this.#tail !== LAST_CHUNK) return null;
    const chunks = this.#text.split('\r\n').filter((_line, place) => place % 2 === 1);
    return this.#reply(chunks.join(''));
  }

  /** Returns where the body starts. */
  #readHead(bytes: Buffer, length: number): number {
    const end = bytes.indexOf(END_OF_HEAD, 0, 'latin1');
    if (end === -1 || end + END_OF_HEAD.length > length) throw new Error('a head came in pieces');
    this.#head = bytes.toString('latin1', 0, end);
    const [, declared] = CONTENT_LENGTH.exec(this.#head) ?? [];
    if (declared || !CHUNKED.test(this.#head)) this.#bytesLeft = Number(declared ?? 0);
    return end + END_OF_HEAD.length;
  }

  #reply(text: string): Reply {
    return { status: Number(this.#head.slice(9, 12)), head: this.#head, text };
  }
}
