import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { withoutCredentials } from '../../base/credentials.js';
import type { Problem } from '../../base/problem.js';
import { keyWarnings } from '../../browser/secrets.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { writeAtomically } from '../../disk/files.js';
import { readPart, refuseOtherKind, replaceOwnFile } from '../../disk/replace.js';
import { isFailed } from '../../inputs/page-task.js';
import { isUrl } from '../../inputs/sources.js';
import type { Run } from '../../monitor/history.js';
import { shareStanding } from '../../monitor/layout.js';
import { readingsOf } from '../../monitor/readings.js';
import type { Judgement } from '../../monitor/verdict.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import { movesOn } from '../../repair/moves.js';
import type { CheckedPage } from '../../report/check/checked-page.js';
import type { Comparison, ShownPage } from '../../report/check/comparison.js';
import { type CheckRow, checkReport } from '../../report/check/report.js';
import { REPORT } from '../../report/design.js';
import { nameFromAddress, readSnapshot, snapshotHtml, stylesFileOf } from '../../store/snapshots.js';
import { snapshotNames } from '../../store/wrapper-folder.js';
import { compileWrapper, type Match } from '../../wrapper/match.js';
import { allPatterns, isGroup } from '../../wrapper/patterns.js';
import type { LoadedWrapper } from '../load-wrapper.js';
import { captureRead } from './capture.js';
import type { Check } from './check.js';

/** Each is embedded whole. The others are only listed. */
const MOST_PAGES_SHOWN = 20;
/** A wrapper's own snapshots must not be replaced, so a saved page has this word in its header. A snapshot of it has not. */
const SAVED_BY_CHECK = /^<!-- wrapwright snapshot \d+ checked /;

/** Whether a page may be saved here, with its styles beside it. */
function isFree(file: string): boolean {
  return existsSync(file) ? SAVED_BY_CHECK.test(readPart(file)) : !existsSync(stylesFileOf(file));
}

function shown(name: string, page: Page, styles: string | undefined, matches: readonly Match[]): ShownPage {
  const readings = [...readingsOf(matches)].filter(([, { pattern }]) => !isGroup(pattern));
  return { name, page, styles, instances: new Map(readings.map(([path, { found }]) => [path, found])) };
}

function compare(wrapper: LoadedWrapper, page: Page, styles: string | undefined, judgement: Judgement): Comparison {
  const match = compileWrapper(wrapper);
  const patterns = allPatterns(wrapper.definition).flatMap((pattern) => (isGroup(pattern) ? [] : pattern.path));
  const isReadable = judgement.verdict === 'changed' || judgement.verdict === 'empty';
  const now = shown('The page now', page, styles, isReadable ? match(page) : []);
  const deployed = snapshotNames(wrapper.folder);
  const layouts = Object.entries(wrapper.learned.baseline?.layouts ?? {}).filter(([name]) => deployed.includes(name));
  const snapshots = layouts.map(([name, layout]) => {
    const snapshot = readSnapshot(join(wrapper.folder, name));
    const oldPage = parsePage(snapshot.html);
    const matches = match(oldPage);
    return { matches, likeness: shareStanding(layout, page), view: shown(name, oldPage, snapshot.styles, matches) };
  });
  // Of snapshots that are equally like the page, the one that shows the most patterns says the most.
  const filled = ({ instances }: ShownPage): number => [...instances.values()].filter(({ length }) => length).length;
  const [nearest] = snapshots.toSorted((a, b) => b.likeness - a.likeness || filled(b.view) - filled(a.view));
  const old = snapshots.flatMap(({ matches }) => matches);
  const moves = nearest && judgement.verdict === 'changed' ? movesOn(wrapper, page, judgement, old) : [];
  return { patterns, old: nearest?.view, now, moves };
}

/** Gathers a run's report in a folder, with a copy of each failing page that came from an address. */
export class CheckReport {
  readonly #folder: string;
  readonly #file: string;
  readonly #notify: (problem: Problem) => void;
  readonly #rows: CheckRow[] = [];
  readonly #saved = new Set<string>();

  /** Refuses at once a folder whose index.html is somebody else's. */
  constructor(folder: string, notify: (problem: Problem) => void) {
    this.#notify = notify;
    this.#folder = folder;
    this.#file = join(folder, 'index.html');
    refuseOtherKind(this.#file, REPORT);
  }

  /** Returns the file that the page was saved in, if it was. */
  async add({ wrapper, result }: Check, page: CheckedPage): Promise<string | undefined> {
    const row: CheckRow = { ...page, source: withoutCredentials(page.source) };
    this.#rows.push(row);
    if (!wrapper || isFailed(result) || result.html === undefined) return undefined;
    const { source, verdict, url, html: markup } = result;
    // A site that turns us away is not asked for its style sheets.
    const capture = await captureRead(
      source,
      parsePage(markup, { url }),
      wrapper,
      verdict === 'changed' || verdict === 'empty',
    );
    const html = snapshotHtml(capture);
    const { styles } = capture;
    if (isUrl(source)) row.saved = this.#save(join(wrapper.name, nameFromAddress(source)), { html, styles });
    if (this.#rows.filter(({ comparison }) => comparison).length < MOST_PAGES_SHOWN)
      row.comparison = compare(wrapper, parsePage(html), styles, result);
    return row.saved;
  }

  /** Returns its file. A run without pages has none. */
  write(runsOf: (wrapper: string) => readonly Run[]): string | undefined {
    if (!this.#rows.length) return undefined;
    replaceOwnFile(this.#file, REPORT, checkReport(this.#rows, runsOf));
    return this.#file;
  }

  #save(stem: string, { html, styles }: Capture): string {
    let file = join(this.#folder, `${stem}.html`);
    for (let copy = 2; this.#saved.has(file) || !isFree(file); copy++)
      file = join(this.#folder, `${stem}-${copy}.html`);
    this.#saved.add(file);
    writeAtomically(file, html.replace(/snapshot \d+/, '$& checked'));
    for (const warning of keyWarnings(html, file)) this.#notify(warning);
    if (styles) writeAtomically(stylesFileOf(file), styles);
    else rmSync(stylesFileOf(file), { force: true });
    return file;
  }
}
