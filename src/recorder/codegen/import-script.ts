import { existsSync } from 'node:fs';
import type { Page as BrowserPage } from '@playwright/test';
import type { Document } from 'yaml';
import { maxBy } from '../../base/collections.js';
import { type Problem, UsageError } from '../../base/problem.js';
import type { Capture } from '../../browser/snapshot/capture.js';
import { withBlankPage } from '../../browser/snapshot/replay.js';
import { Draft, type Revision } from '../../jobs/draft/draft.js';
import { configuredBaseUrl } from '../../jobs/init/playwright.js';
import { captureInput } from '../../jobs/snapshot/capture.js';
import type { Page } from '../../page/tree.js';
import { openWrapperFolder, type WrapperFolder, wrapperFileAt } from '../../store/wrapper-folder.js';
import { expandVariables } from '../../wrapper/access/access.js';
import { type RunSettings, withSettings } from '../../wrapper/access/settings.js';
import { Drafts } from '../drafts.js';
import { setSetting } from '../editing/edits.js';
import { addFinding, linkFieldTo } from '../editing/examples.js';
import type { Finished } from '../finish.js';
import { assertionsIn, kindsOf, mainVisitOf, type PageKind } from './page-kinds.js';
import { findingsAt, playTest, treeOf, type Visit } from './play-test.js';
import { passwordVariable, type Route, routeOf } from './route.js';
import type { Script } from './script.js';

const NEW_WRAPPER = 'version: 1\nrender: true\npatterns: {}\n';

export interface Imported {
  /** The wrapper that was named, and then those that it follows. */
  wrappers: Finished[];
  /** The variable that now stands for a password that was typed. */
  passwordVariable: string | undefined;
  /** What was left out. */
  problems: Problem[];
  /** What its user should hear, though nothing was lost. */
  notices: Problem[];
}

/** The wrapper at the path, or the one that importing would start there. */
export function openOrStartWrapper(path: string): WrapperFolder {
  return openWrapperFolder(path, existsSync(wrapperFileAt(path)) ? undefined : NEW_WRAPPER);
}

/** Writes what was asserted on each kind of page into its wrapper. */
class Importer {
  readonly problems: Problem[] = [];
  readonly captures = new Map<Page, Capture>();

  constructor(
    private readonly drafts: Drafts,
    private readonly blank: BrowserPage,
  ) {}

  async fill(draft: Draft, kind: PageKind): Promise<void> {
    const stored = new Map<Visit, Visit>();
    const asStored = async (visit: Visit): Promise<Visit> =>
      stored.get(visit) ?? (stored.set(visit, await this.#asRead(visit, draft.current)).get(visit) as Visit);
    const marked = kind.visits.filter(({ assertions }, index) => assertions.length || !index);
    for (const visit of marked) {
      const own = await asStored(visit);
      // A page is kept even if nothing on it can be marked yet.
      if (!visit.assertions.length) draft.edit((_, nameOf) => nameOf(own.page));
      for (const finding of await findingsAt(own, this.blank, this.problems)) addFinding(draft, finding);
    }
    for (const followed of kind.followed) {
      const { from, click } = followed.entry ?? {};
      if (!from || !click?.link) continue;
      const path = linkFieldTo(draft, (await asStored(from)).page, click.link);
      const next = await this.drafts.behind(draft, click.to, path);
      const { steps, afterSteps } = mainVisitOf(followed);
      const done = steps.includes(click) ? steps.slice(steps.indexOf(click) + 1, afterSteps) : [];
      const each = done.every(({ from, to }) => from === to) ? done.map(({ step }) => step) : [];
      next.edit((document) => {
        if (each.length) setSetting(document, 'each', each);
        if (each.length || (draft.current.definition.render && !next.current.pages.size))
          setSetting(document, 'render', true);
      });
      await this.fill(next, followed);
    }
  }

  /** A wrapper that stays plain must learn from what it will read. A page that is stored already is not stored again. */
  async #asRead(visit: Visit, { definition, folder, pages }: Revision): Promise<Visit> {
    const capture = definition.render ? visit.capture : await captureInput(visit.url, definition, { folder });
    const read = definition.render ? visit.page : treeOf(capture);
    const page = [...pages.values()].find(({ html }) => html === read.html) ?? read;
    this.captures.set(page, capture);
    return { ...visit, page };
  }
}

/** Plays a spec or a recording in Chromium, and adds its steps, snapshots and examples to the wrapper. Then it learns. */
export async function importScript(path: string, script: Script, given: RunSettings = {}): Promise<Imported> {
  const { baseURL: ownBase, ...context } = script.settings;
  const settings = { ...given, baseURL: given.baseURL ?? ownBase ?? configuredBaseUrl(script.file) };
  const { definition, folder, name } = withSettings(openOrStartWrapper(path), settings);
  const visits: Visit[] = [];
  for (const test of script.tests) visits.push(...(await playTest(test, { ...definition, ...context }, folder)));
  const kinds = kindsOf(visits);
  const kind = maxBy(kinds, assertionsIn);
  if (!kind) throw nothingToImport(script);

  const { start, steps, afterSteps } = mainVisitOf(kind);
  const route = routeOf(start, steps.slice(0, afterSteps), passwordVariable(name));
  const drafts = new Drafts(await Draft.open(path, settings, NEW_WRAPPER));
  drafts.first.edit((document) => setRoute(document, drafts.first.current, route, context));
  const { problems, captures } = await withBlankPage(async (blank) => {
    const importer = new Importer(drafts, blank);
    await importer.fill(drafts.first, kind);
    return importer;
  });
  await drafts.save(async (page) => ({ styles: captures.get(page)?.styles }));

  problems.push(...script.problems, ...kinds.filter((other) => other !== kind).flatMap(leftOut));
  const unused = steps.slice(afterSteps).find(({ link, step }) => !link && !step.goto);
  const message = 'The actions from here on are not steps: they come after the page with the most assertions.';
  return {
    wrappers: await drafts.finish(true),
    passwordVariable: route.hidesPassword ? passwordVariable(name) : undefined,
    problems: problems.sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0)),
    notices: unused && !kind.followed.length ? [{ code: 'later-actions', place: unused.place, message }] : [],
  };
}

function nothingToImport({ file, problems }: Script): UsageError {
  const next = 'Record a visit to a page, and assert the texts that you want.';
  const message = 'The script holds nothing to import.';
  return new UsageError([...problems, { code: 'empty-script', place: { file }, message, next }]);
}

function leftOut({ visits }: PageKind): Problem[] {
  const [first] = visits.flatMap(({ assertions }) => assertions);
  const message =
    'This page is of another kind than the one with the most assertions, and no clicked link connects them.';
  const next = 'Its assertions were left out. To extract them, import them into a wrapper of their own.';
  return first ? [{ code: 'other-template', place: first.place, message, next }] : [];
}

/** A recording without actions leaves the wrapper's own way to its page alone. */
function setRoute(
  document: Document,
  { definition }: Revision,
  { url, steps, login }: Route,
  context: Script['settings'],
): void {
  // Unlike a step, `url` reads no variables.
  if (definition.url === undefined || steps.length) setSetting(document, 'url', expandVariables(url, process.env));
  if (steps.length || login) setSetting(document, 'render', true);
  for (const key of ['locale', 'viewport'] as const) {
    if (context[key] && JSON.stringify(context[key]) !== JSON.stringify(definition[key]))
      setSetting(document, key, context[key]);
  }
  if (login) setSetting(document, 'login', login);
  if (steps.length) setSetting(document, 'steps', steps);
}
