import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, UsageError } from '../base/problem.js';
import { readText, refuseLinkedFolder, writeAtomically } from '../disk/files.js';
import type { Data } from '../wrapper/data.js';

/** The file beside a snapshot that holds its approved data: `page-1.html` has `page-1.expected.json`. */
export function expectedFileOf(snapshotFile: string): string {
  return `${snapshotFile.replace(/\.x?html?$/i, '')}.expected.json`;
}

/** The approved data of a snapshot, if it has any. */
export function readExpected(snapshotFile: string): Data | undefined {
  const file = expectedFileOf(snapshotFile);
  if (!existsSync(file)) return undefined;
  const text = readText(file);
  const refusal = (message: string): UsageError =>
    new UsageError({
      code: 'bad-expected-data',
      place: { file },
      message,
      next: 'Mend it, or write it again with: npx playwright test --update-snapshots',
    });
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw refusal(text.trim() ? `This is not JSON. ${messageOf(error)}` : 'The file is empty.');
  }
  if (typeof data !== 'object' || !data || Array.isArray(data))
    throw refusal('Expected data is an object with a key for each pattern.');
  return data as Data;
}

/** Approves `data` for a snapshot, and returns the file that holds it. */
export function writeExpected(snapshotFile: string, data: Data): string {
  const file = expectedFileOf(snapshotFile);
  refuseLinkedFolder(dirname(file));
  writeAtomically(file, `${JSON.stringify(data, null, 2)}\n`);
  return file;
}
