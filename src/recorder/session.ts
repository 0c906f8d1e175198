import type { Page as BrowserPage, Frame } from '@playwright/test';
import type { LiveView } from '../browser/live-view.js';
import type { LiveElement } from '../browser/snapshot/freeze.js';
import type { Draft } from '../jobs/draft/draft.js';
import type { Span } from '../page/span.js';
import { textOf } from '../page/text.js';
import { isHidden } from '../page/visibility.js';
import { collapseSpaces, textKey } from '../text/spaces.js';
import { allPatterns } from '../wrapper/patterns.js';
import {
  attributeOffered,
  type Intent,
  inPlaceOfRival,
  intentOf,
  type Spot,
  spotOf,
  type Target,
} from './editing/intent.js';
import { applyIntent } from './editing/marking.js';
import { addRecord, PATTERN_COMMANDS } from './editing/pattern-commands.js';
import type { Gesture, PanelCommand } from './messages.js';
import { type Cursor, isSame, moveCursor } from './view/cursor.js';
import { type Notice, noticeOfMark } from './view/notices.js';
import { hoverOf, outlinesOf } from './view/outlines.js';
import { elementIn, liveOf } from './view/page-views.js';
import { ownNode, type Preview, previewOf } from './view/preview.js';
import type { SiteWindow } from './view/site-window.js';

/** Keys that stand for a control of the panel. */
const SHORTCUTS: Record<string, PanelCommand> = {
  n: { name: 'new-field', value: '' },
  y: { name: 'answer', value: 'yes' },
  x: { name: 'answer', value: 'no' },
  u: { name: 'undo', value: '' },
  'Control+z': { name: 'undo', value: '' },
};

/** What a recording is doing, and what each click, key and control does to it. Calls must not overlap. */
export class Session {
  isMarking = true;
  target: Target = { path: '', isNew: true };
  notice: Notice | undefined;
  #cursor: Cursor | undefined;
  #lastSpot: Spot | undefined;
  #hovered: Frame[] = [];
  #preview: Preview | undefined;

  constructor(
    readonly draft: Draft,
    readonly siteWindow: SiteWindow,
  ) {}

  /** Nothing while no page has been looked at. */
  get preview(): Preview | undefined {
    const [{ current }, { pageViews }] = [this.draft, this.siteWindow];
    if (this.#preview?.revision !== current || this.#preview.pageViews !== pageViews)
      this.#preview = pageViews && previewOf(current, pageViews);
    return this.#preview;
  }

  /** Opens an address, or a snapshot by its name. */
  async open(source: string): Promise<void> {
    const { draft, siteWindow } = this;
    this.#cursor = undefined;
    await (draft.current.pages.has(source)
      ? siteWindow.replay(source, draft.current)
      : siteWindow.visit(source, draft.current));
    await siteWindow.look(draft.current);
  }

  /** Reads a tab that has changed, or that is turned to. */
  async look(page: BrowserPage): Promise<void> {
    const { draft, siteWindow } = this;
    if (page !== siteWindow.page) siteWindow.turnTo(page);
    await siteWindow.look(draft.current);
  }

  async hear(message: Gesture, frame: Frame): Promise<void> {
    const { draft, siteWindow } = this;
    if (message.type === 'key') return this.#press(message.key);
    if (!this.isMarking) return;
    if (message.id === undefined) {
      if (this.#cursor?.base.frame === frame) this.#cursor = undefined;
      return;
    }
    const base = { frame, id: message.id };
    if (!this.#cursor || !isSame(this.#cursor.base, base) || message.type === 'select')
      this.#cursor = { base, at: base };
    if (message.type === 'point') return;
    if (!this.#isKnown(base, message.text)) await siteWindow.look(draft.current);
    const spot = this.#underCursor();
    if (!spot) return;
    const isPart = message.type === 'select' && textKey(message.text) !== textKey(textOf(spot.element));
    this.#mark(
      isPart ? { ...spot, value: collapseSpaces(message.text) } : spot,
      message.type === 'select' || message.confirms,
    );
  }

  async obey({ name, value }: PanelCommand): Promise<void> {
    const { draft } = this;
    if (name === 'key') return this.#press(value);
    if (name === 'show') return this.#show(value);
    this.notice = undefined;
    if (name === 'open') await this.open(value);
    else if (name === 'mode') await this.#setMarking(value === 'mark');
    else if (name === 'undo') draft.undo();
    else if (name === 'choose' || name === 'new-field') this.target = { path: value, isNew: name === 'new-field' };
    else if (name === 'new-record') this.target = { path: draft.edit((yaml) => addRecord(yaml, '')), isNew: true };
    else if (name === 'take-attribute') this.#addField(this.#lastSpot && attributeOffered(this.#lastSpot));
    else if (name === 'as-new-field' || name === 'instead') this.#markAgain(name);
    else if (name === 'answer') this.#answer(value === 'yes');
    else this.#editPattern(name, value);
  }

  async drawMatches(): Promise<void> {
    const { preview, siteWindow, isMarking } = this;
    await siteWindow.draw('matches', preview ? outlinesOf(preview, this.target) : new Map(), isMarking);
  }

  async drawHover(): Promise<void> {
    const [preview, spot] = [this.preview, this.isMarking && this.#underCursor()];
    const outlines = preview && spot ? hoverOf(preview, intentOf(preview, this.target, spot, false)) : new Map();
    const frames = new Set([...this.#hovered, ...outlines.keys()]);
    this.#hovered = [...outlines.keys()];
    await this.siteWindow.draw('hover', outlines, this.isMarking, [...frames]);
  }

  async #press(key: string): Promise<void> {
    if (key === 'F2') return this.#setMarking(!this.isMarking);
    if (!this.isMarking) return;
    const chosen = /^\d$/.test(key) && this.preview?.patterns[Number(key) - 1];
    const command = chosen ? { name: 'choose', value: chosen.path } : Object.hasOwn(SHORTCUTS, key) && SHORTCUTS[key];
    if (command) return this.obey(command);
    const [cursor, spot] = [this.#cursor, this.#underCursor()];
    if (!cursor || !spot) return;
    if (key.startsWith('Arrow')) this.#cursor = moveCursor(cursor, spot.view, key);
    else if (key.endsWith('Enter')) this.#mark(spot, key !== 'Enter');
    else if (key === 'a') this.#addField(attributeOffered(spot));
    else if (key === 'h') {
      this.#cursor = undefined;
      await this.siteWindow.order({ hide: cursor.at.id }, [cursor.at.frame]);
    }
  }

  async #setMarking(isMarking: boolean): Promise<void> {
    this.isMarking = isMarking;
    this.#cursor = undefined;
    if (isMarking) await this.siteWindow.look(this.draft.current);
  }

  /** Whether the page was read with this element and its text. If so, a click need not read the page again. */
  #isKnown(live: LiveElement, text: string): boolean {
    const element = this.siteWindow.pageViews && elementIn(this.siteWindow.pageViews.drawn, live);
    if (!element || isHidden(element)) return false;
    // Styles can change the case of what the browser reports.
    return textKey(textOf(element)).toLowerCase().includes(textKey(text).toLowerCase());
  }

  #underCursor(): Spot | undefined {
    const view = this.siteWindow.pageViews?.drawn;
    const element = view && elementIn(view, this.#cursor?.at);
    return element && { view, element };
  }

  #mark(spot: Spot, confirms: boolean): void {
    if (this.preview) this.#apply(intentOf(this.preview, this.target, spot, confirms));
  }

  #answer(isYes: boolean): void {
    if (!this.preview?.question) return;
    const { view, tally, pattern } = this.preview.question;
    this.#apply({ kind: isYes ? 'mark' : 'reject', pattern, spot: spotOf(view, tally, pattern, !isYes) });
  }

  /** Takes back the last mark, and makes it a field of its own or puts it in the place of its rival. */
  #markAgain(how: 'as-new-field' | 'instead'): void {
    this.draft.undo();
    const [preview, spot] = [this.preview, this.#lastSpot];
    if (how === 'as-new-field') this.#addField(spot);
    else if (preview && spot) this.#apply(inPlaceOfRival(preview, intentOf(preview, this.target, spot, true)));
  }

  #addField(spot: Spot | undefined): void {
    if (spot) this.#apply({ kind: 'add', parent: '', spot });
  }

  #apply(intent: Intent): void {
    const { preview, draft } = this;
    if (!preview) return;
    this.target = { path: applyIntent(draft, preview, intent), isNew: false };
    this.#lastSpot = intent.spot;
    this.notice = noticeOfMark(intent, preview.revision, draft.current);
  }

  #editPattern(name: string, value: string): void {
    const patterns = allPatterns(this.draft.current.definition);
    const pattern = patterns.find(({ path }) => path === this.target.path);
    const command = PATTERN_COMMANDS[name];
    if (!pattern || !command) return;
    this.target = this.draft.edit((document) => command({ document, pattern, patterns, value }));
  }

  /** Scrolls to the question, or to an instance that is named as `product 3`. */
  async #show(name: string): Promise<void> {
    const { preview } = this;
    if (!preview) return;
    const [, path = '', index] = /^(.*) (\d+)$/.exec(name) ?? [];
    const [view, span]: [LiveView | undefined, Span | undefined] = name
      ? [preview.shown, preview.found(path)[Number(index)]]
      : [preview.question?.view, preview.question?.tally];
    const live = view && span && liveOf(view, ownNode(view, span.first));
    if (live) await this.siteWindow.order({ scrollTo: live.id }, [live.frame]);
  }
}
