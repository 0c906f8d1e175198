import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import * as z from 'zod';
import { readText, refuseLinkedFolder, writeAtomically } from '../../disk/files.js';
import { keepSecretsOfState, stateSchema } from '../../net/storage-state.js';
import type { Login } from '../../wrapper/access/access.js';
import type { Signs } from './signs.js';

export type StorageState = Awaited<ReturnType<BrowserContext['storageState']>> & { signs?: Signs };

const PRIVATE_FOLDER = '.wrapwright';
const OWNER_ONLY = 0o600;
/** Variables that say who signs in, and where. A password is left out even of a hash. */
const ACCOUNT_VARIABLE = /\$\{(\w*(?:USER|USERNAME|MAIL|LOGIN|ACCOUNT|URL|HOST))\}/gi;

const marks = z.array(z.string());
const signsSchema = z.object({
  signedIn: marks,
  signedOut: marks,
  onlyAt: z.string().optional(),
  alwaysLinksToLogin: z.boolean(),
});
const sessionSchema = stateSchema.extend({ version: z.literal(1), account: z.string(), signs: signsSchema.optional() });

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
    const { cookies, origins, signs, account: saved } = sessionSchema.parse(JSON.parse(readText(fileIn(folder))));
    return saved === account ? keepSecretsOfState({ cookies, origins, signs }) : undefined;
  } catch {
    return undefined;
  }
}

export function writeSession(folder: string, account: string, state: StorageState): void {
  refuseLinkedFolder(join(folder, PRIVATE_FOLDER));
  writeAtomically(join(folder, PRIVATE_FOLDER, '.gitignore'), '*\n');
  // Bytes are written as they are, secrets and all.
  writeAtomically(
    fileIn(folder),
    Buffer.from(`${JSON.stringify({ version: 1, account, ...state }, null, 2)}\n`),
    OWNER_ONLY,
  );
}
