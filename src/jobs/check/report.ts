import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { withoutCredentials } from '../../base/credentials.js';
import type { Problem } from '../../base/problem.js';
import { keyWarnings } from '../../browser/secrets.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { writeAtomically } from '../../disk/files.js';
import { isFailed } from '../../inputs/page-task.js';
import { isUrl } from '../../inputs/sources.js';
import { shareStanding } from '../../monitor/layout.js';
import { readingsOf } from '../../monitor/readings.js';
import type { Judgement } from '../../monitor/verdict.js';
import { parsePage } from '../../page/parse/parse.js';
import type { Page } from '../../page/tree.js';
import { movesOn } from '../../repair/moves.js';
import { type CheckRow, type Comparison, checkReport, type ShownPage } from '../../report/check.js';
import { nameFromAddress, readSnapshot, snapshotHtml, stylesFileOf } from '../../store/snapshots.js';
import { snapshotNames } from '../../store/wrapper-folder.js';
import { compileWrapper, type Match } from '../../wrapper/match.js';
import { allPatterns, isGroup } from '../../wrapper/patterns.js';
import type { LoadedWrapper } from '../load-wrapper.js';
import { captureRead } from './capture.js';
import type { Check } from './check.js';

/** Each is embedded whole. The others are only listed. */
const MOST_PAGES_SHOWN = 20;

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
  readonly #notify: (problem: Problem) => void;
  readonly #rows: CheckRow[] = [];
  readonly #saved = new Set<string>();

  constructor(folder: string, notify: (problem: Problem) => void) {
    this.#notify = notify;
    this.#folder = folder;
  }

  /** Returns the file that the page was saved in, if it was. */
  async add({ wrapper, result }: Check): Promise<string | undefined> {
    const about = { wrapper: wrapper.folder, source: withoutCredentials(result.source) };
    if (isFailed(result)) {
      this.#rows.push({ ...about, verdict: 'error', problems: [{ ...result.error, pattern: '' }], warnings: [] });
      return undefined;
    }
    const { source, verdict, problems, warnings, url, html: markup } = result;
    const row: CheckRow = { ...about, verdict, problems, warnings };
    this.#rows.push(row);
    if (markup === undefined) return undefined;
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
  write(): string | undefined {
    if (!this.#rows.length) return undefined;
    const file = join(this.#folder, 'index.html');
    writeAtomically(file, checkReport(this.#rows));
    return file;
  }

  #save(stem: string, { html, styles }: Capture): string {
    let name = stem;
    for (let copy = 2; this.#saved.has(name); copy++) name = `${stem}-${copy}`;
    this.#saved.add(name);
    const file = join(this.#folder, `${name}.html`);
    writeAtomically(file, html);
    for (const warning of keyWarnings(html, file)) this.#notify(warning);
    if (styles) writeAtomically(stylesFileOf(file), styles);
    else rmSync(stylesFileOf(file), { force: true });
    return file;
  }
}
