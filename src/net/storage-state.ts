import type { BrowserContext } from '@playwright/test';
import * as z from 'zod';
import { UsageError } from '../base/problem.js';
import { readText } from '../disk/files.js';
import type { RunSettings } from '../wrapper/settings.js';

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
const originSchema = z.looseObject({ origin: z.url({ protocol: /^https?$/ }), localStorage: z.array(entrySchema) });
const stateSchema = z.object({ cookies: z.array(cookieSchema), origins: z.array(originSchema).default([]) });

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
  return typeof storageState === 'string' ? readStorageState(storageState) : (storageState as StorageState);
}
