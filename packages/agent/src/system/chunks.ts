const HEAD_BYTES = 4096;

/** A file's content in pieces. A large zone's are kept between changes, and written without being joined. */
export type Chunks = Buffer[];

export function hasSameBytes(chunks: Chunks, bytes: Buffer | null): boolean {
  if (chunks.reduce((sum, chunk) => sum + chunk.length, 0) !== bytes?.length) return false;
  let end = 0;
  return chunks.every((chunk) => {
    end += chunk.length;
    return chunk.equals(bytes.subarray(end - chunk.length, end));
  });
}

/** The pattern's first group. It must end with a delimiter, since the file's head is tried first. */
export function findInFile(pattern: RegExp, content: Buffer | Chunks | null): string | undefined {
  const chunks = [content ?? []].flat();
  const inHead = pattern.exec(chunks[0]?.toString('utf8', 0, HEAD_BYTES) ?? '');
  return (inHead ?? pattern.exec(Buffer.concat(chunks).toString()))?.[1];
}

/** Puts the items between the brackets of the first such empty list in the JSON. */
export function fillJsonList(json: string, emptyList: string, items: Chunks): Chunks {
  const place = json.indexOf(emptyList) + emptyList.length - 1;
  return [Buffer.from(json.slice(0, place)), ...items, Buffer.from(json.slice(place))];
}
