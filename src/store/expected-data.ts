import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, UsageError } from '../base/problem.js';
import { oneLine } from '../base/wording.js';
import { readText, refuseLinkedFolder, writeAtomically } from '../disk/files.js';
import type { Data } from '../wrapper/data.js';

/** A JSON string holds no line break, so these are never inside one. */
const NOT_JSON: [sign: RegExp, what: string][] = [
  [/^<{7} /m, 'a merge conflict'],
  [/^```/m, 'the fence of a Markdown code block'],
  [/^[ \t]*(\/[/*]|#)/m, 'a comment'],
  [/,[ \t\r]*\n\s*[}\]]/, 'a comma after the last item'],
];

function whyNotJson(text: string, error: unknown): string {
  if (!text.trim()) return 'The file is empty.';
  const [sign, what] = NOT_JSON.find(([one]) => one.test(text)) ?? [];
  if (!sign) return `This is not JSON. ${oneLine(messageOf(error))}`;
  return `This is not JSON: line ${text.slice(0, text.search(sign)).split('\n').length} holds ${what}.`;
}

/** The file beside a snapshot that holds its approved data: `page-1.html` has `page-1.expected.json`. */
export function expectedFileOf(snapshotFile: string): string {
  return `${snapshotFile.replace(/\.(x?html?|json)$/i, '')}.expected.json`;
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
      next: 'Fix it, or write it again with: npx playwright test --update-snapshots',
    });
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw refusal(whyNotJson(text, error));
  }
  if (typeof data !== 'object' || !data || Array.isArray(data))
    throw refusal('Expected data is an object with a key for each pattern.');
  return data as Data;
}

/** Snapshots may lie in subfolders, and a link at any level from `snapshots` down would lead out of the wrapper. */
export function refuseLinkedSnapshot(file: string): void {
  for (let folder = dirname(file); /(^|[\\/])snapshots($|[\\/])/.test(folder); folder = dirname(folder))
    refuseLinkedFolder(folder);
}

/** Approves `data` for a snapshot, and returns the file that holds it. */
export function writeExpected(snapshotFile: string, data: Data): string {
  const file = expectedFileOf(snapshotFile);
  refuseLinkedSnapshot(file);
  writeAtomically(file, `${JSON.stringify(data, null, 2)}\n`);
  return file;
}
