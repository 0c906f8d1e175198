import { distinct } from '../base/collections.js';
import { normaliseLineEnds } from '../base/line-ends.js';
import { UsageError } from '../base/problem.js';
import { quote } from '../base/wording.js';
import { readStdinText, readText } from '../disk/files.js';
import { STDIN } from '../store/page-files.js';
import { type Access, addressesOf, requireWholeAddress } from '../wrapper/access/access.js';
import { type Params, placeholdersIn } from '../wrapper/access/params.js';
import type { Start } from './page-task.js';
import { expandInputs, isUrl } from './sources.js';

const readList = async (file: string): Promise<string> => (file === STDIN ? readStdinText() : readText(file));
const namesIn = (written: unknown): string[] =>
  typeof written === 'string' ? placeholdersIn(written) : Object.values(written ?? {}).flatMap(namesIn);

/** The inputs of a file that has one on each line. Blank lines, `#` comments and the header `url` are skipped. */
export async function readInputs(file: string): Promise<string[]> {
  const inputs = normaliseLineEnds(await readList(file))
    .split('\n')
    .map((line) => line.trim().replace(/^"(.*)"$/, (_, cell: string) => cell.replaceAll('""', '"')))
    .filter((line) => line && !line.startsWith('#'))
    .filter((line, index) => index > 0 || !/^(url|address|link|input)s?$/i.test(line));
  if (inputs.length) return inputs;
  const next = 'Put an address or a path on each line.';
  throw new UsageError({ code: 'no-inputs', place: { file }, message: 'This file names no input.', next });
}

/**
 * The rows to run a wrapper for: those of the table in `file`, each with the cells of `settings.params`, or else those
 * cells alone. `inputs` replace the wrapper's `url`.
 */
export async function readRows(access: Access, file?: string, inputs: readonly string[] = []): Promise<Params[]> {
  const { url, steps, each, ready, render, settings } = access;
  const wanted = distinct(namesIn([inputs.length ? inputs.filter(isUrl) : url, render ? [steps, each, ready] : []]));
  const given = settings?.params;
  const unused = Object.keys(given ?? {}).find((name) => !wanted.includes(name));
  if (unused !== undefined || (file !== undefined && !wanted.length)) {
    throw new UsageError({
      code: 'unused-param',
      message: `The wrapper reads no parameter${unused === undefined ? '' : ` named ${quote(unused)}`}.`,
      next: wanted.length
        ? `It reads: ${wanted.join(', ')}.`
        : `Write \${${unused ?? 'column'}} in "url", or in a step of a wrapper with "render: true".`,
    });
  }
  if (file === undefined) return given ? [given] : [];
  const { parseParamsTable } = await import('./params-table.js');
  return parseParamsTable(await readList(file), file, wanted).map((row) => ({ ...row, ...given }));
}

/** Each of the inputs, or else of the wrapper's own addresses, for each row. */
export function startsOf(access: Access, inputs: readonly string[], rows: readonly Params[]): Start[] {
  const addresses = (url: Access['url'], params?: Params): string[] =>
    addressesOf({ ...access, url }, params).map(requireWholeAddress);
  const given = expandInputs(inputs);
  const sources = (params?: Params): string[] =>
    given.length
      ? given.flatMap((input) => (params && isUrl(input) ? addresses(input, params) : input))
      : addresses(access.url, params);
  if (!rows.length) return sources().map((source) => ({ source }));
  return rows.flatMap((params) => sources(params).map((source) => ({ source, params })));
}
