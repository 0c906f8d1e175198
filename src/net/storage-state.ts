import type { BrowserContext } from '@playwright/test';
import * as z from 'zod';
import { UsageError } from '../base/problem.js';
import { isSecretName, keepSecret, keepSecretCookies, looksRandom } from '../base/secrets.js';
import { readText } from '../disk/files.js';
import type { RunSettings } from '../wrapper/access/settings.js';

type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

const entrySchema = z.looseObject({ name: z.string(), value: z.string() });
const cookieSchema = entrySchema.extend({
  domain: z.string().min(1),
  path: z.string().default('/'),
  expires: z.number().default(-1),
  httpOnly: z.boolean().default(false),
  secure: z.boolean().default(false),
  sameSite: z.enum(['Strict', 'Lax', 'None']).default('Lax'),
});
// The browser opens each origin to fill its storage, and a wrapper from a stranger may bring a session along.
const originSchema = z.looseObject({ origin: z.url({ protocol: /^https?$/ }), localStorage: z.array(entrySchema) });
export const stateSchema = z.object({ cookies: z.array(cookieSchema), origins: z.array(originSchema).default([]) });

/** Reads a session that Playwright saved. A message never quotes the file, which holds secrets. */
export function readStorageState(file: string): StorageState {
  const text = readText(file);
  try {
    return stateSchema.parse(JSON.parse(text));
  } catch (error) {
    const path = error instanceof z.ZodError ? error.issues[0]?.path.join('.') || 'cookies' : undefined;
    throw new UsageError({
      code: 'bad-storage-state',
      place: { file },
      message: `This is not a session that Playwright saved: ${path ? `${path} is missing or wrong` : 'it is not JSON'}.`,
      next: 'Save one with: npx playwright open --save-storage=session.json',
    });
  }
}

/** The session that a run starts from, if it was given one. */
export function givenState({ storageState }: RunSettings = {}): StorageState | undefined {
  if (!storageState) return undefined;
  return keepSecretsOfState(
    typeof storageState === 'string' ? readStorageState(storageState) : (storageState as StorageState),
  );
}

/** Marks the cookies and stored tokens of a signed-in session as secret. */
export function keepSecretsOfState<State extends StorageState>(state: State): State {
  keepSecretCookies(state.cookies, { isSignedIn: true, isLasting: true });
  for (const { name, value } of state.origins?.flatMap(({ localStorage }) => localStorage) ?? []) {
    // An entry that is JSON may hold the site's data beside its token.
    const fields = [...value.matchAll(/"(\w+)":"([^"]+)"/g)].map(([, key = '', text = '']) => ({
      name: key,
      value: text,
    }));
    const entries = fields.length ? fields : [{ name, value }];
    for (const entry of entries) if (isSecretName(entry.name) && looksRandom(entry.value)) keepSecret(entry.value);
  }
  return state;
}
