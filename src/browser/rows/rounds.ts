import { setTimeout as sleep } from 'node:timers/promises';
import type { Page as BrowserPage, Frame, Locator } from '@playwright/test';
import { getOrAdd, sum } from '../../base/collections.js';
import { count } from '../../base/wording.js';
import { type Activity, LONGEST_REACTION_MS, POLL_MS } from '../activity.js';
import { bundle } from '../in-page/bundle.js';
import type { Copy } from '../in-page/copy.js';
import { registry } from '../in-page/registry.js';
import { findScrollBoxes, largeElements, type ScrollBox, scrollBox, widenGrids } from '../in-page/scrolling.js';
import { ifInTime, inTime } from '../patience.js';
import { Collector } from './collector.js';
import { hasCountedOn } from './copies.js';

/** A list that never ends fails here, unless the step sets `most`. */
const MOST_ROUNDS = 200;
/** Less than a screen, so that each look shares rows with the one before. */
const SCREENS_A_STEP = 0.8;
const NUDGE = 0.1;
const TO_THE_TOP = -1e6;
const MOST_IDLE_CLICKS = 2;
const FRAME_PATIENCE_MS = 2000;
const GREYED_OUT = `xpath=(. | ..)[@aria-disabled="true" or contains(concat(" ", translate(@class, "-_", "  "), " "), " disabled ")]`;

const findInPage = bundle(findScrollBoxes, [largeElements, registry]);
const widenInPage = bundle(widenGrids, [largeElements]);
const scrollInPage = bundle(scrollBox, [registry]);

/** Why a list was not read to its end. */
export interface Shortfall {
  reason: string;
  next: string;
  /** False where the user asked for no more, or the list may well be whole. */
  isFailure: boolean;
}

const ALL_PAGES_EQUAL: Shortfall = {
  reason: 'Every page showed the same rows, which are given once.',
  next: 'Check that the button turns the page.',
  isFailure: false,
};
const COLUMNS_MISSING: Shortfall = {
  reason: 'A grid draws only the columns that are in view, and could not be widened, so cells may be missing.',
  next: 'Hide the columns that you do not need in `steps`, or set a wider `viewport`.',
  isFailure: false,
};

/** Scrolls and clicks through the lists of a page, and keeps every row that is shown on the way. */
export class Rounds {
  /** What is missing from the rows that were read, however the list ended. */
  loss: Shortfall | undefined;
  readonly #collectors = new Map<Frame, Collector>();

  constructor(
    private readonly page: BrowserPage,
    private readonly activity: Activity,
    private readonly timeout: number,
  ) {}

  /** A round leads to the end of the page and of its scrolling boxes, as far as they reach when it begins. */
  async scrollToEnd(most: number | undefined): Promise<Shortfall | undefined> {
    await this.activity.settle(this.timeout);
    let shortfall = await this.#scrollFrame(this.page.mainFrame(), most);
    for (const frame of this.page.frames().filter((one) => one.parentFrame() && one.url())) {
      const found = await ifInTime(frame.evaluate(findInPage), FRAME_PATIENCE_MS);
      const isShown = await ifInTime(showFrame(frame, found ?? []), FRAME_PATIENCE_MS);
      if (isShown) shortfall ??= await this.#scrollFrame(frame, most);
    }
    return shortfall;
  }

  async clickUntilGone(button: Locator, most: number | undefined): Promise<Shortfall | undefined> {
    await this.activity.settle(this.timeout);
    if (await this.#isGone(button)) return undefined;
    const collector = await this.#collectorOf((await (await button.elementHandle())?.ownerFrame()) ?? undefined);
    const first = collector.text;
    // A grid may draw only a part of each page.
    if (!collector.rows.hasLists) await this.#sweep(collector, await this.#innerBoxes(collector));
    const isVirtual = collector.rows.hasLists;
    let idleClicks = 0;
    const equalPages: Copy[] = [];
    for (let round = 0; round < (most ?? MOST_ROUNDS); round++) {
      const [began, before, boxes] = [Date.now(), collector.text, isVirtual ? await this.#innerBoxes(collector) : []];
      const { latest } = collector.rows;
      await button.click({ timeout: this.timeout });
      let hasComeRound = false;
      const hasRows = await this.#awaitRows(collector, began, async () => {
        if (isVirtual) return this.#readVirtualPage(collector, boxes);
        return collector.look('click', (text) => {
          hasComeRound = text === first && before !== first;
          return !hasComeRound;
        });
      });
      const trouble = hasRows ? undefined : this.#troubleSince(began);
      if (trouble) return trouble;
      // A page with the rows of the one before counts only if the pager goes on from it, or ends on it.
      if (hasRows) collector.rows.addEqualPages(equalPages.splice(0), 'left');
      else if (latest && !hasComeRound && hasCountedOn(before, collector.text)) equalPages.push(latest);
      if (hasComeRound || (await this.#hasEnded(button, collector, began))) {
        collector.rows.addEqualPages(equalPages, 'reached');
        return equalPages.length > round ? ALL_PAGES_EQUAL : undefined;
      }
      idleClicks = hasRows || collector.text !== before ? 0 : idleClicks + 1;
      if (idleClicks === MOST_IDLE_CLICKS) {
        const next = 'If the list is whole, name the button in a way that does not match it at the end.';
        return { reason: 'The button is still there, and clicks on it change nothing.', next, isFailure: false };
      }
    }
    return outOfRounds('The button is still there', most);
  }

  /** From now on, freezing the page gives all the rows. */
  async restore(): Promise<void> {
    for (const collector of this.#collectors.values()) if (!collector.frame.isDetached()) await collector.restore();
  }

  async #collectorOf(frame = this.page.mainFrame()): Promise<Collector> {
    if (!this.#collectors.has(frame)) await this.#widenGrids(frame);
    const collector = getOrAdd(this.#collectors, frame, () => new Collector(frame, this.timeout));
    await collector.look('click');
    return collector;
  }

  async #widenGrids(frame: Frame): Promise<void> {
    if (!(await ifInTime(frame.evaluate(widenInPage), LONGEST_REACTION_MS))) return;
    await this.activity.settle(this.timeout, { frame });
    if (await ifInTime(frame.evaluate(widenInPage), LONGEST_REACTION_MS)) this.loss = COLUMNS_MISSING;
  }

  async #scrollFrame(frame: Frame, most: number | undefined): Promise<Shortfall | undefined> {
    const [start, collector] = [Date.now(), await this.#collectorOf(frame)];
    if (!collector.rows.hasLists) await this.#rewindToStart(collector, await this.#boxesOf(collector));
    let boxes = await this.#boxesOf(collector);
    for (let round = 0; round < (most ?? MOST_ROUNDS); round++) {
      const [began, reach] = [Date.now(), reachOf(boxes)];
      const hadRows = await this.#sweep(collector, boxes);
      const goesOn = await this.#awaitRows(collector, began, async () => {
        const hasRows = await collector.look('scroll');
        boxes = await this.#boxesOf(collector);
        return hasRows || reachOf(boxes) > reach || (hadRows && boxes.some(({ top, end }) => top < end - 1));
      });
      if (!goesOn) return this.#troubleSince(start);
    }
    return outOfRounds('The page is still growing', most);
  }

  /** Goes through each box to its end, and tells whether that showed new rows. */
  async #sweep(collector: Collector, boxes: readonly ScrollBox[]): Promise<boolean> {
    let hadRows = false;
    for (const box of boxes) {
      let distance = box.end - box.top;
      // Some pages load more only on a scroll, and a box that is at its end has none.
      if (distance < 1) distance = await this.#scroll(collector, box, -NUDGE);
      while (distance >= 1) {
        const began = Date.now();
        distance -= (await this.#scroll(collector, box, SCREENS_A_STEP)) || distance;
        const hasRows = await collector.look('scroll');
        hadRows ||= hasRows;
        if (hasRows && !collector.rows.hasPlaceholders && !this.activity.isFetching(began)) continue;
        await this.activity.settle(this.timeout, { frame: collector.frame, quiet: 0 });
        hadRows = (await collector.look('scroll')) || hadRows;
      }
    }
    return hadRows;
  }

  /** Tells whether any box had to move. */
  async #rewind(collector: Collector, boxes: readonly ScrollBox[]): Promise<boolean> {
    const scrolled = boxes.filter(({ top }) => top > 0);
    for (const box of scrolled) await this.#scroll(collector, box, TO_THE_TOP);
    if (scrolled.length) await this.activity.settle(this.timeout, { frame: collector.frame });
    return scrolled.length > 0;
  }

  async #rewindToStart(collector: Collector, boxes: readonly ScrollBox[]): Promise<void> {
    if (!(await this.#rewind(collector, boxes))) return;
    collector.rows.startAgain();
    await collector.look('scroll');
  }

  #scroll({ frame }: Collector, { id }: ScrollBox, screens: number): Promise<number> {
    return inTime(frame.evaluate(scrollInPage, { id, screens }), this.timeout);
  }

  #boxesOf({ frame }: Collector): Promise<ScrollBox[]> {
    return inTime(frame.evaluate(findInPage), this.timeout);
  }

  async #innerBoxes(collector: Collector): Promise<ScrollBox[]> {
    return (await this.#boxesOf(collector)).filter(({ isPage }) => !isPage);
  }

  /** After a click, a grid has either grown or turned to a new page, which is read from its top. */
  async #readVirtualPage(collector: Collector, earlier: ScrollBox[]): Promise<boolean> {
    const boxes = await this.#innerBoxes(collector);
    if (reachOf(boxes) > reachOf(earlier)) return this.#sweep(collector, boxes);
    const before = collector.text;
    await collector.look('click', () => false);
    if (collector.text === before) return false;
    await this.#rewind(collector, boxes);
    const hasRows = await collector.look('click');
    await this.#sweep(collector, await this.#innerBoxes(collector));
    return hasRows;
  }

  /** Looks until there are new rows, or nothing that began at `since` is due any more. */
  async #awaitRows({ frame }: Collector, since: number, look: () => Promise<boolean>): Promise<boolean> {
    const deadline = Date.now() + this.timeout;
    for (let wasDue = true; ; ) {
      await this.activity.settle(deadline - Date.now(), { frame });
      if (await look()) return true;
      const isDue = await this.activity.isDue(since, frame);
      if ((!isDue && !wasDue) || Date.now() >= deadline) return false;
      wasDue = isDue;
    }
  }

  /** A button may be hidden or disabled only while the next rows are on their way. */
  async #hasEnded(button: Locator, { frame }: Collector, since: number): Promise<boolean> {
    const deadline = Date.now() + Math.min(this.timeout, LONGEST_REACTION_MS);
    for (let isDue = true; await this.#isGone(button); await sleep(POLL_MS)) {
      if (!isDue || Date.now() >= deadline) return true;
      isDue = await this.activity.isDue(since, frame);
    }
    return false;
  }

  /** Many sites leave the button in place at the end, and disable it or only grey it out. */
  async #isGone(button: Locator): Promise<boolean> {
    if (!(await button.isVisible())) return true;
    const isOff = await button.isDisabled({ timeout: FRAME_PATIENCE_MS }).catch(() => false);
    return isOff || (await button.locator(GREYED_OUT).count()) > 0;
  }

  #troubleSince(since: number): Shortfall | undefined {
    const failure = this.activity.failureSince(since);
    if (failure)
      return { reason: `A request for more failed (${failure}).`, next: 'Try again later.', isFailure: true };
    if (!this.activity.isFetching(since)) return undefined;
    const next = 'Try again later, or raise `timeout` in wrapper.yaml.';
    return { reason: `A request for more got no answer within ${this.timeout} ms.`, next, isFailure: true };
  }
}

function reachOf(boxes: readonly ScrollBox[]): number {
  return sum(boxes.map(({ end }) => end));
}

/** Brings a frame that scrolls into view, as the browser draws no other. */
async function showFrame(frame: Frame, boxes: readonly ScrollBox[]): Promise<boolean> {
  if (reachOf(boxes) <= 0) return false;
  await (await frame.frameElement()).scrollIntoViewIfNeeded({ timeout: FRAME_PATIENCE_MS });
  return true;
}

function outOfRounds(sign: string, most: number | undefined): Shortfall {
  const next = most ? 'Raise `most` to read on.' : 'Set `most` in this step to the rounds that it may take.';
  return { reason: `${sign} after ${count(most ?? MOST_ROUNDS, 'round')}.`, next, isFailure: !most };
}
