import { basename, dirname } from 'node:path';
import { at } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { type Problem, UsageError, WrapwrightError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
import { count } from '../../base/wording.js';
import { isUrl } from '../../inputs/sources.js';
import { leavesOf, patternOf, patternOnPages } from '../../learner/propose/examples.js';
import { holds } from '../../learner/propose/given.js';
import { type PageProposal, proposePage } from '../../learner/propose/page.js';
import { nextPatternOf, stepOf } from '../../learner/propose/paging.js';
import type { Proposal } from '../../learner/propose/proposal.js';
import { tracesOf } from '../../page/trace.js';
import { STDIN } from '../../store/page-files.js';
import { detailsFolderOf, wrapperFileAt } from '../../store/wrapper-folder.js';
import type { Access, Step } from '../../wrapper/access/access.js';
import type { Data } from '../../wrapper/data.js';
import type { PatternDefinition } from '../../wrapper/format.js';
import { captureInput } from '../snapshot/capture.js';
import { redirectWarnings, refuseLoginWall } from '../snapshot/redirect.js';
import {
  type Attempt,
  exampleProblems,
  type NewWrapper,
  type Reading,
  readingOf,
  refuseExisting,
  writeAttempt,
} from './attempt.js';
import { type Following, linkFieldOf, notFollowed, proposeDetails } from './details.js';
import { settle } from './settle.js';
import type { Field } from './wrapper-text.js';

/** Enough to see that a button brings more records. */
const CLICKS_TRIED = 2;

export interface Proposed {
  /** The lists that the page has, the likeliest first. `number` is what the option `list` takes. */
  lists: { number: number; isTaken: boolean; records: number; fields: string[]; first: string }[];
  /** With `follow`: the wrapper for the pages behind the links, and what it finds on the first. */
  details?: { folder: string; data: Data } | undefined;
}

interface Request extends Following {
  file: string;
  fields: readonly Field[];
  list?: number;
  follow?: boolean;
}

/** One reading of the page, and what is proposed for it. */
interface ProposedPage extends PageProposal {
  reading: Reading;
  each?: Step[];
}

const mainListOf = ({ lists, taken }: ProposedPage): Proposal | undefined => lists[taken ?? -1];
const sizeOf = ({ patterns }: ProposedPage): number =>
  patterns.flatMap(leavesOf).flatMap(({ cells }) => cells.flat()).length;

function proposeFor(reading: Reading, { list, fields }: Request): ProposedPage {
  return { reading, ...proposePage(reading.page, { list: list && list - 1, given: fields }) };
}

async function read(request: Request, access: Access): Promise<ProposedPage> {
  const { file, input, settings } = request;
  return proposeFor(readingOf(file, input, await captureInput(input, { settings, ...access })), request);
}

/** The browser only improves on a plain page, so what keeps it from doing so is a warning. */
async function readRendered(request: Request, warnings: Problem[], each?: Step[]): Promise<ProposedPage | undefined> {
  try {
    return await read(request, { render: true, each });
  } catch (error) {
    if (!(error instanceof WrapwrightError)) throw error;
    warnings.push(...error.problems);
    return undefined;
  }
}

/** A button becomes a step only if pressing it brings more records. */
async function withButton(seen: ProposedPage, request: Request, warnings: Problem[]): Promise<ProposedPage> {
  if (!seen.paging || seen.paging.kind === 'link') return seen;
  const step = stepOf(seen.paging);
  const each = [step];
  if (request.render === false || !isUrl(request.input)) {
    const next = `To press it, add to wrapper.yaml "render: true" and: each: ${JSON.stringify(each)}`;
    warnings.push({
      code: 'stopped-early',
      message: 'The list may go on behind a button, which needs a browser.',
      next,
    });
    return seen;
  }
  const pressed = await readRendered(request, warnings, [{ ...step, most: CLICKS_TRIED }]);
  const records = (one: ProposedPage): number => mainListOf(one)?.cells.length ?? 0;
  if (!pressed || records(pressed) <= records(seen)) return seen;
  if (!tracesOf(pressed.reading.page).length) return { ...pressed, each };
  // A snapshot of a list that was cut short would be reported as that for ever.
  const unpressed = seen.reading.page.rendered ? seen : await readRendered(request, warnings);
  return unpressed ? { ...unpressed, each } : seen;
}

async function bestReading(request: Request, given: Reading | undefined, warnings: Problem[]): Promise<ProposedPage> {
  const { input, render } = request;
  let seen = given ? proposeFor(given, request) : await read(request, { render });
  const { page } = seen.reading;
  if (!given) refuseLoginWall(input, page, dirname(request.file));
  const mayBeDrawn = !page.rendered && !page.isJson && page.elements.some(({ tag }) => tag === 'script');
  if (seen.isThin && mayBeDrawn && render === undefined && !given && input !== STDIN) {
    const rendered = await readRendered(request, warnings);
    if (rendered && sizeOf(rendered) > sizeOf(seen)) seen = rendered;
  }
  return withButton(seen, request, warnings);
}

function nothingFound(
  { file, input, render }: Request,
  { lists }: ProposedPage,
  warnings: readonly Problem[],
): WrapwrightError {
  const address = withoutCredentials(input);
  const ways = [
    render === false && 'If a script draws the page, leave out --no-render.',
    lists.length > 0 && 'To take a menu or another small list, add --list 1.',
    `Paste a value with: ${commandLine('init', dirname(file), address, '--example', 'name=VALUE')}`,
  ];
  const message = 'This page has no list of records, and no one thing that it is about. Nothing was written.';
  return new WrapwrightError([
    ...warnings,
    { code: 'nothing-found', place: { file: address }, message, next: ways.filter(Boolean).join(' ') },
  ]);
}

function refuseUnknownList({ list }: Request, { lists }: ProposedPage): void {
  if (list === undefined || lists[list - 1]) return;
  const message = `There is no list ${list}: the page has ${count(lists.length, 'list')}.`;
  throw new UsageError({ code: 'bad-option', message, next: 'Leave out --list to see them.' });
}

/** The wrapper for the records' own pages, and the path of the pattern that leads there. */
async function followed(
  request: Request,
  seen: ProposedPage,
  warnings: Problem[],
): Promise<{ path: string; made: Attempt } | undefined> {
  const [list, record] = [mainListOf(seen), seen.patterns[0]?.name];
  const link = list && linkFieldOf(list);
  const folder = dirname(request.file);
  const file = wrapperFileAt(detailsFolderOf(folder));
  if (!link) {
    warnings.push(notFollowed('The page has no records with links to follow.'));
    return undefined;
  }
  refuseExisting(file, request.input);
  const made = await proposeDetails(file, link, request, warnings);
  if (!made) return undefined;
  const given = request.fields.find((field) => field.path.startsWith(`${record}.`) && holds(link, field));
  const proposed = seen.patterns[0]?.fields?.find(({ cells }) => cells === link.cells);
  return { path: given?.path ?? `${record}.${proposed?.name}`, made };
}

function describeLists({ lists, taken }: ProposedPage): Proposed['lists'] {
  return lists.map((list, index) => ({
    number: index + 1,
    isTaken: index === taken,
    records: list.cells.length,
    fields: list.fields?.map(({ name }) => name) ?? [],
    first: leavesOf(list)
      .flatMap(({ attribute, cells }) => (attribute ? [] : at(cells, 0).map(({ text }) => text)))
      .join(' · '),
  }));
}

/** Makes a wrapper for a page without examples, or beside those that fit the `given` reading. */
export async function proposeWrapper(request: Request, given?: Reading): Promise<NewWrapper & Proposed> {
  const { file, input, fields } = request;
  const warnings: Problem[] = [];
  const seen = await bestReading(request, given, warnings);
  refuseUnknownList(request, seen);
  const { reading, paging, each, taken } = seen;
  if (!seen.patterns.length && !fields.length) throw nothingFound(request, seen, warnings);

  const { snapshot } = reading;
  const write = (one: Proposal): PatternDefinition =>
    taken === undefined ? patternOnPages(one, [snapshot]) : patternOf(one, snapshot);
  const patterns = Object.fromEntries(seen.patterns.map((one) => [one.name, write(one)]));
  const follow: Record<string, string> = {};
  if (paging?.kind === 'link') {
    if (!fields.some(({ path }) => path === 'next')) patterns.next = nextPatternOf(paging, snapshot);
    follow.next = '.';
  }
  const details = request.follow ? await followed(request, seen, warnings) : undefined;
  if (details) follow[details.path] = `../${basename(details.made.wrapper.folder)}`;
  const best = await settle(file, [reading], { fields, patterns, each, follow }, seen.patterns);
  if (best.learning.faults.length) throw new WrapwrightError(exampleProblems(best));
  if (!Object.keys(best.wrapper.definition.patterns).length) throw nothingFound(request, seen, warnings);

  const second = details && { folder: details.made.wrapper.folder, ...writeAttempt(details.made) };
  const made = writeAttempt(best);
  if (!given) warnings.push(...redirectWarnings(input, reading.page, at(made.files, 1)));
  return {
    ...made,
    files: [...made.files, ...(second?.files ?? [])],
    // A proposal has been held against its whole column, so a question about what else might belong to it is answered.
    warnings: [...warnings, ...made.warnings, ...(second?.warnings ?? [])].filter(
      ({ code }) => code !== 'doubt' || fields.length,
    ),
    lists: describeLists(seen),
    details: second && { folder: second.folder, data: second.data },
  };
}
