import type { Draft } from '../jobs/draft/draft.js';
import { isLong } from '../jobs/draft/excerpt.js';
import { allPatterns } from '../wrapper/patterns.js';
import { deletePattern } from './editing/edits.js';
import {
  attributeOffered,
  type Intent,
  inPlaceOfRival,
  intentOf,
  readSpot,
  type Spot,
  spotOf,
  type Target,
} from './editing/intent.js';
import { listAt, listsOffered, type OfferedList, takeList } from './editing/lists.js';
import { editOf } from './editing/marking.js';
import { addPaging, controlAt, linkOffered, pagingOffered } from './editing/paging.js';
import { addRecord, PATTERN_COMMANDS } from './editing/pattern-commands.js';
import { isForeign } from './editing/templates.js';
import type { PanelCommand } from './messages.js';
import type { Navigator } from './navigator.js';
import { saveCsv } from './panel/csv.js';
import { NEEDS_BROWSER, type Notice, noticeOfMark, noticeOfOtherTemplate } from './view/notices.js';
import { outlinesOf } from './view/outlines.js';
import { elementIn, liveOf } from './view/page-views.js';
import { type Preview, previewOf } from './view/preview.js';
import { sketchOf } from './view/sketch.js';

const NEW_FIELD: Target = { path: '', isNew: true };

/** What a link or a button can be used for. */
type LinkUse = 'next' | 'follow';

type Edit = (preview: Preview) => unknown;

/** What each click and each control of the panel does to the wrappers. */
export class Editor {
  /** What the next click does in place of marking. */
  asksFor: LinkUse | undefined;
  notice: Notice | undefined;
  readonly #targets = new WeakMap<Draft, Target>();
  #lastSpot: Spot | undefined;
  #preview: Preview | undefined;
  /** An edit on a page of another template, until its user has said which wrapper it is for. */
  #held: Edit | undefined;

  constructor(readonly navigator: Navigator) {}

  get draft(): Draft {
    return this.navigator.draft;
  }

  get target(): Target {
    return this.#targets.get(this.draft) ?? NEW_FIELD;
  }

  /** Nothing while no page has been looked at. */
  get preview(): Preview | undefined {
    const [{ current }, { pageViews }] = [this.draft, this.navigator.siteWindow];
    if (this.#preview?.revision !== current || this.#preview.pageViews !== pageViews)
      this.#preview = pageViews && previewOf(current, pageViews);
    return this.#preview;
  }

  /** What was said of one document does not hold for the next. */
  forgetPage(): void {
    this.notice = this.#held = this.#lastSpot = undefined;
  }

  click(given: Spot, confirms: boolean): Promise<void> {
    const { asksFor } = this;
    this.asksFor = undefined;
    return this.#unlessForeign((preview) => {
      // A click that was held back is made on a view that has been read since.
      const { drawn } = preview.pageViews;
      const element = elementIn(drawn, liveOf(given.view, given.element));
      const spot = element ? { ...given, view: drawn, element } : given;
      if (asksFor) return this.#use(asksFor, preview, spot);
      return this.#apply(preview, intentOf(preview, this.target, spot, confirms));
    });
  }

  /** Works out the sketch of a click that may come, so that most of it is remembered when it does. */
  anticipate(spot: Spot): void {
    const { preview, draft } = this;
    const intent = preview && !this.asksFor && intentOf(preview, this.target, spot, false);
    if (intent && isLong(preview.shown.tree) && readSpot(intent.spot))
      sketchOf(draft, draft.prepare(editOf(preview, intent)), preview, intent.spot);
  }

  takeAttribute(spot: Spot): Promise<void> {
    return this.#unlessForeign((preview) => this.#addField(preview, attributeOffered(spot)));
  }

  async obey({ name, value }: PanelCommand): Promise<void> {
    const [{ draft, navigator, asksFor }, held, last] = [this, this.#held, this.#lastSpot];
    this.notice = this.asksFor = this.#held = undefined;
    const commands: Record<string, () => unknown> = {
      open: () => navigator.open(value),
      wrapper: () => navigator.reopen(navigator.drafts.all[Number(value)] ?? draft),
      undo: () => draft.undo(),
      choose: () => this.#aimAt({ path: value, isNew: false }),
      'new-field': () => this.#aimAt({ path: value, isNew: true }),
      'new-record': () => this.#aimAt({ path: draft.edit((yaml) => addRecord(yaml, '')), isNew: true }),
      delete: () => draft.edit((yaml) => deletePattern(yaml, value)),
      'take-attribute': () => last && this.takeAttribute(last),
      'as-new-field': () => this.#inPlaceOfLast((preview) => this.#addField(preview, last)),
      instead: () => last && this.#inPlaceOfLast((preview) => this.#replaceRival(preview, last)),
      'whole-list': () => last && this.#inPlaceOfLast((preview) => this.#take(listAt(preview, last))),
      'take-list': () => this.#unlessForeign((preview) => this.#take(listsOffered(preview)[Number(value)])),
      ask: () => {
        if (value !== asksFor) this.asksFor = value === 'next' ? 'next' : 'follow';
      },
      'next-offered': () => this.#unlessForeign((preview) => this.#use('next', preview, pagingOffered(preview))),
      'next-last': () => this.#inPlaceOfLast((preview) => this.#use('next', preview, last)),
      'follow-offered': () => this.#unlessForeign((preview) => this.#use('follow', preview, linkOffered(preview))),
      'follow-last': () => this.#make((preview) => this.#use('follow', preview, last)),
      answer: () => this.#unlessForeign((preview) => this.#answer(preview, value === 'yes')),
      held: () => held && this.#release(held, value === 'new'),
      csv: () => this.#make(async (preview) => this.#tell('The table is saved', await saveCsv(preview, value))),
    };
    await (commands[name] ?? (() => this.#editPattern(name, value)))();
  }

  #aimAt(target: Target): void {
    this.#targets.set(this.draft, target);
  }

  #tell(title: string, text: string): void {
    this.notice = { tone: 'info', title, text };
  }

  async #make(edit: Edit): Promise<void> {
    if (this.preview) await edit(this.preview);
  }

  /** For an edit that may add the open page to the wrapper. On another template, it is held back. */
  async #unlessForeign(edit: Edit): Promise<void> {
    const { preview } = this;
    const isMarkedHere = preview?.homes.some(({ tree }) => this.draft.nameOf(tree));
    if (!preview || isMarkedHere || !isForeign(preview.shown.tree, preview.revision)) return this.#make(edit);
    this.#held = edit;
    this.notice = noticeOfOtherTemplate(preview.revision);
  }

  async #release(edit: Edit, inNewWrapper: boolean): Promise<void> {
    if (inNewWrapper) await this.navigator.branchOff();
    await this.#make(edit);
  }

  /** Takes back the last mark, to make something else of it. */
  #inPlaceOfLast(edit: Edit): Promise<void> {
    this.draft.undo();
    return this.#make(edit);
  }

  async #use(use: LinkUse, preview: Preview, spot: Spot | undefined): Promise<void> {
    if (!spot) return;
    const [{ draft }, control] = [this, controlAt(spot) ?? spot];
    if (use === 'next') return this.#tell('The next page is recorded', addPaging(draft, preview, control));
    await this.navigator.follow(preview, control);
    this.#lastSpot = undefined;
    const text = `A crawl of ${draft.current.name} reads the page behind each link with it.`;
    this.#tell(`Marks now go to ${this.draft.current.name}`, text);
  }

  #take(list: OfferedList | undefined): void {
    if (!list) return;
    const wasRendered = this.draft.current.definition.render;
    takeList(this.draft, list);
    this.#aimAt(NEW_FIELD);
    this.notice = this.draft.current.definition.render && !wasRendered ? NEEDS_BROWSER : undefined;
  }

  async #answer(preview: Preview, isYes: boolean): Promise<void> {
    if (!preview.question) return;
    const { view, tally, pattern } = preview.question;
    await this.#apply(preview, {
      kind: isYes ? 'mark' : 'reject',
      pattern,
      spot: spotOf(view, tally, pattern, !isYes),
    });
  }

  async #replaceRival(preview: Preview, spot: Spot): Promise<void> {
    await this.#apply(
      preview,
      inPlaceOfRival(preview, intentOf(preview, { ...this.target, isLatest: false }, spot, true)),
    );
  }

  async #addField(preview: Preview, spot: Spot | undefined): Promise<void> {
    if (spot) await this.#apply(preview, { kind: 'add', parent: '', spot });
  }

  async #apply(preview: Preview, intent: Intent): Promise<void> {
    const { result: path, ...change } = this.draft.prepare(editOf(preview, intent));
    const target = { path, isNew: false, isLatest: intent.kind === 'add' || this.target.isLatest };
    const sketch = sketchOf(this.draft, change, preview, intent.spot);
    if (sketch) await this.navigator.siteWindow.draw('matches', outlinesOf(sketch, target));
    this.draft.commit(change);
    this.#aimAt(target);
    this.#lastSpot = intent.spot;
    this.notice = noticeOfMark(intent, path, preview.revision, this.draft.current);
  }

  #editPattern(name: string, value: string): void {
    const { draft, target } = this;
    const patterns = allPatterns(draft.current.definition);
    const [pattern, command] = [patterns.find(({ path }) => path === target.path), PATTERN_COMMANDS[name]];
    if (!pattern || !command) return;
    this.#aimAt({ ...target, ...draft.edit((document) => command({ document, pattern, patterns, value })) });
  }
}
