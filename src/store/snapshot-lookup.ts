import { join } from 'node:path';
import { UsageError } from '../base/problem.js';
import { commandLine } from '../base/shell.js';
import { closestWord, quote } from '../base/wording.js';
import { markedSnapshots, snapshotName } from '../wrapper/fingerprint.js';
import { shortSnapshotName, snapshotNames, type WrapperFolder } from './wrapper-folder.js';

/** The snapshot that a person means by `page-1`, `snapshots/page-1.html` or its path. */
export function findSnapshot({ folder }: WrapperFolder, typed: string): string {
  const names = snapshotNames(folder);
  const name = snapshotName(typed, names) ?? names.find((one) => join(folder, one) === join(typed));
  if (name) return name;
  const short = names.map(shortSnapshotName);
  const meant = closestWord(typed, short);
  throw new UsageError({
    code: 'snapshot-not-found',
    place: { file: folder },
    message: `There is no snapshot ${quote(typed, 200)}.`,
    next: meant ? `Did you mean "${meant}"?` : `There ${short.length ? `are: ${short.join(', ')}` : 'is none yet'}.`,
  });
}

export function refuseMarked({ definition, folder }: WrapperFolder, name: string): void {
  // Names that differ in case alone are one file on Windows and macOS.
  const marked = markedSnapshots(definition, snapshotNames(folder)).find(
    (one) => shortSnapshotName(one).toLowerCase() === shortSnapshotName(name).toLowerCase(),
  );
  if (!marked) return;
  throw new UsageError({
    code: 'snapshot-holds-examples',
    place: { file: join(folder, marked) },
    message: 'This snapshot holds examples, so it is never overwritten.',
    next:
      'To take it again with the same examples, delete the file first. ' +
      `To add a dated copy: ${commandLine('snapshot', folder, '--refresh', shortSnapshotName(marked))}`,
  });
}
