import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

const DEEPEST_INCLUDE = 5;
const QUOTED_OR_COMMENT = /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?<=^|[\s;{}])#.*/gm;

function withoutComments(text: string): string {
  return text.replace(/^.*#\s*uninspected\s*$/gm, '').replace(QUOTED_OR_COMMENT, '$1');
}

/** nginx's own test reports a file that is missing. */
async function readIncluded(pattern: string): Promise<string[]> {
  const escaped = basename(pattern).replace(/[.+^${}()|\\]/g, '\\$&');
  const wanted = new RegExp(`^${escaped.replaceAll('?', '.').replaceAll('*', '.*')}$`);
  const files = await readdir(dirname(pattern)).catch(() => []);
  const paths = files
    .filter((file) => wanted.test(file))
    .map((file) => join(dirname(pattern), file));
  return Promise.all(paths.map((path) => readFile(path, 'utf8').catch(() => '')));
}

/**
 * Only the edge's own locations ask the WAF, so this names a directive of the operator's that hands
 * requests on without it. They can mark its line to say that this is meant.
 */
export async function findBypass(setting: string, text: string, depth = 0): Promise<string | null> {
  const directives = withoutComments(text);
  // A directive's name may be in quotes too.
  const words = directives.replace(QUOTED_OR_COMMENT, (quoted) => quoted.replace(/\W/g, ''));
  const [, directive] = /(?:^|[;{}])\s*(\w+_pass)\s/.exec(words) ?? [];
  if (directive) {
    return `${setting}: requests that reach its ${directive} are not inspected by the WAF; if that is meant, end the line with "# uninspected"`;
  }
  if (depth === DEEPEST_INCLUDE) return null;
  for (const [, pattern = ''] of directives.matchAll(/\binclude\s+["']?(\/[^"';]+)/g)) {
    for (const included of await readIncluded(pattern.trim())) {
      const found = await findBypass(setting, included, depth + 1);
      if (found) return found;
    }
  }
  return null;
}
