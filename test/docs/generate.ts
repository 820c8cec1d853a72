import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DOCS, GENERATED } from './pages.ts';

for (const [page, render] of Object.entries(GENERATED)) await writeFile(join(DOCS, page), render());
