import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { writePiecesAtomically } from '../../disk/files.js';
import { exportCsv } from '../../report/export/csv.js';
import { dataOf } from '../../wrapper/data.js';
import type { Preview } from '../view/preview.js';

/** Writes a list of the open page as `extract` would, into a new file in the wrapper's folder, and gives that file. */
export async function saveCsv({ revision, matches, shown }: Preview, rows: string): Promise<string> {
  const { url } = shown.tree;
  const line = { source: url ?? '', url, ...dataOf(matches, revision) };
  const pieces: string[] = [];
  for await (const piece of exportCsv([line], { patterns: revision.definition.patterns, rows })) pieces.push(piece);
  let file = join(revision.folder, `${rows}.csv`);
  for (let copy = 2; existsSync(file); copy++) file = join(revision.folder, `${rows}-${copy}.csv`);
  writePiecesAtomically(file, pieces);
  return file;
}
