import type { Page as BrowserPage, Frame } from '@playwright/test';
import type { LiveView } from '../browser/live-view.js';
import type { LiveElement } from '../browser/snapshot/freeze.js';
import type { Span } from '../page/span.js';
import { textOf } from '../page/text.js';
import { isHidden } from '../page/visibility.js';
import { collapseSpaces, textKey } from '../text/spaces.js';
import { intentOf, type Spot } from './editing/intent.js';
import { listsOffered } from './editing/lists.js';
import { controlAt } from './editing/paging.js';
import type { Editor } from './editor.js';
import type { Gesture, PanelCommand } from './messages.js';
import { type Cursor, isSame, moveCursor } from './view/cursor.js';
import { hoverOf, hoverOnControl, type Outlines, outlinesOf } from './view/outlines.js';
import { elementIn, liveOf } from './view/page-views.js';
import { ownNode } from './view/preview.js';
import type { SiteWindow } from './view/site-window.js';

/** Keys that stand for a control of the panel. */
const SHORTCUTS: Record<string, PanelCommand> = {
  n: { name: 'new-field', value: '' },
  y: { name: 'answer', value: 'yes' },
  x: { name: 'answer', value: 'no' },
  u: { name: 'undo', value: '' },
  'Control+z': { name: 'undo', value: '' },
};

/** Follows the pointer and the keys, hands what they mean to the editor, and draws. Calls must not overlap. */
export class Session {
  isMarking = true;
  #cursor: Cursor | undefined;
  #hovered: Frame[] = [];

  constructor(readonly editor: Editor) {}

  get siteWindow(): SiteWindow {
    return this.editor.navigator.siteWindow;
  }

  /** Reads a tab that has changed, or that is turned to. */
  async look(page: BrowserPage): Promise<void> {
    if (!this.siteWindow.pageViews || page !== this.siteWindow.page) this.editor.forgetPage();
    await this.editor.navigator.look(page);
  }

  async hear(message: Gesture, frame: Frame): Promise<void> {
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
    if (!this.#isKnown(base, message.text)) await this.editor.navigator.look();
    const spot = this.#underCursor();
    if (!spot) return;
    const isPart = message.type === 'select' && textKey(message.text) !== textKey(textOf(spot.element));
    await this.editor.click(
      isPart ? { ...spot, value: collapseSpaces(message.text) } : spot,
      message.type === 'select' || message.confirms,
    );
  }

  async obey(command: PanelCommand): Promise<void> {
    const { name, value } = command;
    if (name === 'key') return this.#press(value);
    if (name === 'show') return this.#show(value);
    if (name === 'mode') return this.#setMarking(value === 'mark');
    if (name === 'ask' && !this.isMarking) await this.#setMarking(true);
    const shown = this.siteWindow.pageViews;
    await this.editor.obey(command);
    // The ids of one document mean other elements in the next.
    if (shown !== this.siteWindow.pageViews) this.#cursor = undefined;
  }

  anticipate(): void {
    const spot = this.isMarking && this.#underCursor();
    if (spot) this.editor.anticipate(spot);
  }

  async drawMatches(): Promise<void> {
    const [{ preview, target }, { siteWindow, isMarking }] = [this.editor, this];
    await siteWindow.draw(
      'matches',
      preview ? outlinesOf(preview, target, listsOffered(preview)) : new Map(),
      isMarking,
    );
  }

  async drawHover(): Promise<void> {
    const outlines = this.#hover();
    const frames = new Set([...this.#hovered, ...outlines.keys()]);
    this.#hovered = [...outlines.keys()];
    await this.siteWindow.draw('hover', outlines, this.isMarking, [...frames]);
  }

  #hover(): Outlines {
    const [{ preview, asksFor, target }, spot] = [this.editor, this.isMarking && this.#underCursor()];
    if (!preview || !spot) return new Map();
    if (asksFor) return hoverOnControl(controlAt(spot) ?? spot, asksFor === 'next' ? 'Next page' : 'Follow');
    return hoverOf(preview, intentOf(preview, target, spot, false));
  }

  async #press(key: string): Promise<void> {
    if (key === 'F2') return this.#setMarking(!this.isMarking);
    if (!this.isMarking) return;
    const chosen = /^\d$/.test(key) && this.editor.preview?.patterns[Number(key) - 1];
    const command = chosen ? { name: 'choose', value: chosen.path } : Object.hasOwn(SHORTCUTS, key) && SHORTCUTS[key];
    if (command) return this.obey(command);
    const [cursor, spot] = [this.#cursor, this.#underCursor()];
    if (!cursor || !spot) return;
    if (key.startsWith('Arrow')) this.#cursor = moveCursor(cursor, spot.view, key);
    else if (key.endsWith('Enter')) await this.editor.click(spot, key !== 'Enter');
    else if (key === 'a') await this.editor.takeAttribute(spot);
    else if (key === 'h') {
      this.#cursor = undefined;
      await this.siteWindow.order({ hide: cursor.at.id }, [cursor.at.frame]);
    }
  }

  async #setMarking(isMarking: boolean): Promise<void> {
    this.isMarking = isMarking;
    this.#cursor = undefined;
    if (isMarking) await this.editor.navigator.look();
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

  /** Scrolls to the question, or to an instance that is named as `product 3`. */
  async #show(name: string): Promise<void> {
    const { preview } = this.editor;
    if (!preview) return;
    const [, path = '', index] = /^(.*) (\d+)$/.exec(name) ?? [];
    const [view, span]: [LiveView | undefined, Span | undefined] = name
      ? [preview.shown, preview.found(path)[Number(index)]]
      : [preview.question?.view, preview.question?.tally];
    const live = view && span && liveOf(view, ownNode(view, span.first));
    if (live) await this.siteWindow.order({ scrollTo: live.id }, [live.frame]);
  }
}
