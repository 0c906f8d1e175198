import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { writeAtomically } from '../../dist/disk/files.js';

/**
 * The command line of a script that fits weights. It writes `text(rows)` to `file`, or with --cross-validate writes
 * nothing and prints the table `crossValidated(rows)`.
 */
export function train({ file, readRows, text, crossValidated }) {
  const { values } = parseArgs({ options: { 'cross-validate': { type: 'boolean' } } });
  const rows = readRows();
  if (!rows.length) {
    console.error('There are no labelled pages. docs/figures.md names the data sets.');
    process.exit(2);
  }
  if (values['cross-validate']) return console.table(crossValidated(rows));
  writeAtomically(fileURLToPath(new URL(`../../${file}`, import.meta.url)), text(rows));
  console.error(`Wrote ${file}. Build again to use it.`);
}
