export interface Line {
  number: number;
  text: string;
  /** U+FFFD in the text stands for bytes that could not be decoded. */
  lossy: boolean;
}

// A zone file starts with ASCII, so without a byte-order mark UTF-16 shows by its zero bytes.
function detectEncoding([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

function decode(bytes: Uint8Array): Omit<Line, 'number'> {
  const encoding = detectEncoding(bytes);
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes), lossy: false };
  } catch {
    // Old files have Latin-1 in their comments, where it does no harm.
    return { text: new TextDecoder(encoding).decode(bytes), lossy: true };
  }
}

/** The file's lines, whatever the encoding and line endings. */
export function* readLines(bytes: Uint8Array): Generator<Line> {
  const { text: decoded, lossy } = decode(bytes);
  // Windows tools end a file with Ctrl-Z.
  const content = decoded.endsWith('\x1a') ? decoded.slice(0, -1) : decoded;
  const lineEnd = /\r{0,2}\n|\r|$/g;
  for (let start = 0, number = 1; start < content.length; number += 1) {
    const end = lineEnd.exec(content)?.index ?? content.length;
    // Joining files leaves byte-order marks at the start of later lines.
    yield { number, text: content.slice(start, end).replace(/^\ufeff/, ''), lossy };
    start = lineEnd.lastIndex;
  }
}
