import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import * as z from 'zod';
import { readText, refuseLinkedFolder, writeAtomically } from '../disk/files.js';
import type { Login } from '../wrapper/access.js';

export type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

const PRIVATE_FOLDER = '.wrapwright';
const OWNER_ONLY = 0o600;
/** Variables that say who signs in, and where. A password is left out even of a hash. */
const ACCOUNT_VARIABLE = /\$\{(\w*(?:USER|USERNAME|MAIL|LOGIN|ACCOUNT|URL|HOST))\}/gi;

const entrySchema = z.looseObject({ name: z.string(), value: z.string() });
const cookieSchema = entrySchema.extend({
  domain: z.string().min(1),
  path: z.string().min(1),
  expires: z.number(),
  httpOnly: z.boolean(),
  secure: z.boolean(),
  sameSite: z.enum(['Strict', 'Lax', 'None']),
});
const sessionSchema = z.object({
  version: z.literal(1),
  account: z.string(),
  cookies: z.array(cookieSchema),
  // The browser opens each origin to fill its storage, and a wrapper from a stranger may bring a session along.
  origins: z.array(z.object({ origin: z.url({ protocol: /^https?$/ }), localStorage: z.array(entrySchema) })),
});

const fileIn = (folder: string): string => join(folder, PRIVATE_FOLDER, 'session.json');

/** Tells the sessions of different sign-ins apart. */
export function accountOf(login: Login, loginUrl: URL): string {
  const steps = JSON.stringify(login.steps).replace(ACCOUNT_VARIABLE, (_, name: string) => process.env[name] ?? '');
  return createHash('sha256').update(`${loginUrl.href} ${steps}`).digest('hex').slice(0, 16);
}

/** The saved session. One that is damaged, or another account's, is as good as none: signing in replaces it. */
export function readSession(folder: string, account: string): StorageState | undefined {
  if (!existsSync(fileIn(folder))) return undefined;
  try {
    const { cookies, origins, account: saved } = sessionSchema.parse(JSON.parse(readText(fileIn(folder))));
    return saved === account ? ({ cookies, origins } as StorageState) : undefined;
  } catch {
    return undefined;
  }
}

export function writeSession(folder: string, account: string, state: StorageState): void {
  refuseLinkedFolder(join(folder, PRIVATE_FOLDER));
  writeAtomically(join(folder, PRIVATE_FOLDER, '.gitignore'), '*\n');
  writeAtomically(fileIn(folder), `${JSON.stringify({ version: 1, account, ...state }, null, 2)}\n`, OWNER_ONLY);
}
