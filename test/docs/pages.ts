import { fileURLToPath } from 'node:url';
import { commandsPage } from './commands-page.ts';
import { settingsPage } from './settings-page.ts';

export const DOCS = fileURLToPath(new URL('../../docs', import.meta.url));

/** The pages that `npm run docs` writes. */
export const GENERATED = {
  'reference/commands.md': commandsPage,
  'reference/settings.md': settingsPage,
};
