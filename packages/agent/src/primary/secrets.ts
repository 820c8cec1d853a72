import * as z from 'zod';
import { SettingsError } from '../settings/settings.ts';
import { messageOf } from '../system/errors.ts';
import { readText } from '../system/files.ts';
import type { SecondarySettings } from './settings.ts';

const FEWEST_SECRET_BYTES = 16;

export async function readSecret({ name, key }: SecondarySettings): Promise<string> {
  const text = await readText(key.secret_file).catch((error) => {
    throw new SettingsError(`the key of ${name}: ${messageOf(error)}`);
  });
  // `base64` breaks long lines.
  const secret = text.replace(/\s/g, '');
  if (
    z.base64().safeParse(secret).success &&
    Buffer.byteLength(secret, 'base64') >= FEWEST_SECRET_BYTES
  )
    return secret;
  throw new SettingsError(
    `${key.secret_file} must hold only a secret of ${FEWEST_SECRET_BYTES} bytes or more in base64, as from: openssl rand -base64 32`,
  );
}
