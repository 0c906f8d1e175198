import type { Page as BrowserPage, Frame } from '@playwright/test';
import type { LiveElement } from '../browser/freeze.js';
import type { LiveView } from '../browser/live-view.js';
import type { Span } from '../filter/instance.js';
import { collapseSpaces, textKey, textOf } from '../page/text.js';
import { isHidden } from '../page/visibility.js';
import { allPatterns } from '../wrapper/patterns.js';
import { type Aim, isSame, moveAim } from './aim.js';
import type { Draft } from './draft.js';
import { attributeOffered, type Intent, inPlaceOfRival, intentOf, type Spot, spotOf, type Target } from './intent.js';
import { applyIntent } from './marking.js';
import type { Gesture, PanelCommand } from './messages.js';
import { type Notice, noticeOfMark } from './notices.js';
import { hoverOf, outlinesOf } from './outlines.js';
import { addRecord, PATTERN_COMMANDS } from './pattern-commands.js';
import { ownNode, type Scene, sceneOf } from './scene.js';
import { elementIn, liveOf } from './sight.js';
import type { Stage } from './stage.js';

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
  #aim: Aim | undefined;
  #lastSpot: Spot | undefined;
  #hovered: Frame[] = [];
  #scene: Scene | undefined;

  constructor(
    readonly draft: Draft,
    readonly stage: Stage,
  ) {}

  /** Nothing while no page has been looked at. */
  get scene(): Scene | undefined {
    const [{ current }, { sight }] = [this.draft, this.stage];
    if (this.#scene?.revision !== current || this.#scene.sight !== sight)
      this.#scene = sight && sceneOf(current, sight);
    return this.#scene;
  }

  /** Opens an address, or a snapshot by its name. */
  async open(source: string): Promise<void> {
    const { draft, stage } = this;
    this.#aim = undefined;
    await (draft.current.pages.has(source) ? stage.replay(source, draft.current) : stage.visit(source, draft.current));
    await stage.look(draft.current);
  }

  /** Reads a tab that has changed, or that is turned to. */
  async look(page: BrowserPage): Promise<void> {
    const { draft, stage } = this;
    if (page !== stage.page) stage.turnTo(page);
    await stage.look(draft.current);
  }

  async hear(message: Gesture, frame: Frame): Promise<void> {
    const { draft, stage } = this;
    if (message.type === 'key') return this.#press(message.key);
    if (!this.isMarking) return;
    if (message.id === undefined) {
      if (this.#aim?.base.frame === frame) this.#aim = undefined;
      return;
    }
    const base = { frame, id: message.id };
    if (!this.#aim || !isSame(this.#aim.base, base) || message.type === 'select') this.#aim = { base, at: base };
    if (message.type === 'point') return;
    if (!this.#isKnown(base, message.text)) await stage.look(draft.current);
    const spot = this.#aimed();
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
    const { scene, stage, isMarking } = this;
    await stage.draw('matches', scene ? outlinesOf(scene, this.target) : new Map(), isMarking);
  }

  async drawHover(): Promise<void> {
    const [scene, spot] = [this.scene, this.isMarking && this.#aimed()];
    const outlines = scene && spot ? hoverOf(scene, intentOf(scene, this.target, spot, false)) : new Map();
    const frames = new Set([...this.#hovered, ...outlines.keys()]);
    this.#hovered = [...outlines.keys()];
    await this.stage.draw('hover', outlines, this.isMarking, [...frames]);
  }

  async #press(key: string): Promise<void> {
    if (key === 'F2') return this.#setMarking(!this.isMarking);
    if (!this.isMarking) return;
    const chosen = /^\d$/.test(key) && this.scene?.patterns[Number(key) - 1];
    const command = chosen ? { name: 'choose', value: chosen.path } : Object.hasOwn(SHORTCUTS, key) && SHORTCUTS[key];
    if (command) return this.obey(command);
    const [aim, spot] = [this.#aim, this.#aimed()];
    if (!aim || !spot) return;
    if (key.startsWith('Arrow')) this.#aim = moveAim(aim, spot.view, key);
    else if (key.endsWith('Enter')) this.#mark(spot, key !== 'Enter');
    else if (key === 'a') this.#addField(attributeOffered(spot));
    else if (key === 'h') {
      this.#aim = undefined;
      await this.stage.order({ hide: aim.at.id }, [aim.at.frame]);
    }
  }

  async #setMarking(isMarking: boolean): Promise<void> {
    this.isMarking = isMarking;
    this.#aim = undefined;
    if (isMarking) await this.stage.look(this.draft.current);
  }

  /** Whether the page was read with this element and its text. If so, a click need not read the page again. */
  #isKnown(live: LiveElement, text: string): boolean {
    const element = this.stage.sight && elementIn(this.stage.sight.drawn, live);
    if (!element || isHidden(element)) return false;
    // Styles can change the case of what the browser reports.
    return textKey(textOf(element)).toLowerCase().includes(textKey(text).toLowerCase());
  }

  #aimed(): Spot | undefined {
    const view = this.stage.sight?.drawn;
    const element = view && elementIn(view, this.#aim?.at);
    return element && { view, element };
  }

  #mark(spot: Spot, confirms: boolean): void {
    if (this.scene) this.#apply(intentOf(this.scene, this.target, spot, confirms));
  }

  #answer(isYes: boolean): void {
    if (!this.scene?.question) return;
    const { view, tally, pattern } = this.scene.question;
    this.#apply({ kind: isYes ? 'mark' : 'reject', pattern, spot: spotOf(view, tally, pattern, !isYes) });
  }

  /** Takes back the last mark, and makes it a field of its own or puts it in the place of its rival. */
  #markAgain(how: 'as-new-field' | 'instead'): void {
    this.draft.undo();
    const [scene, spot] = [this.scene, this.#lastSpot];
    if (how === 'as-new-field') this.#addField(spot);
    else if (scene && spot) this.#apply(inPlaceOfRival(scene, intentOf(scene, this.target, spot, true)));
  }

  #addField(spot: Spot | undefined): void {
    if (spot) this.#apply({ kind: 'add', parent: '', spot });
  }

  #apply(intent: Intent): void {
    const { scene, draft } = this;
    if (!scene) return;
    this.target = { path: applyIntent(draft, scene, intent), isNew: false };
    this.#lastSpot = intent.spot;
    this.notice = noticeOfMark(intent, scene.revision, draft.current);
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
    const { scene } = this;
    if (!scene) return;
    const [, path = '', index] = /^(.*) (\d+)$/.exec(name) ?? [];
    const [view, span]: [LiveView | undefined, Span | undefined] = name
      ? [scene.shown, scene.found(path)[Number(index)]]
      : [scene.question?.view, scene.question?.tally];
    const live = view && span && liveOf(view, ownNode(view, span.first));
    if (live) await this.stage.order({ scrollTo: live.id }, [live.frame]);
  }
}
