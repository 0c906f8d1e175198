import type { Page as BrowserPage, ElementHandle, Frame, JSHandle, Locator } from '@playwright/test';
import { getOrAdd, groupBy } from '../base/collections.js';
import { WrapwrightError } from '../base/problem.js';
import { FROZEN_PREFIX } from '../page/frozen.js';
import { parsePage } from '../page/parse/parse.js';
import type { Page } from '../page/tree.js';
import { bundle } from './in-page/bundle.js';
import { markElements, registry } from './in-page/registry.js';
import { type Frozen, freeze, type LiveElement } from './snapshot/freeze.js';

const MARK_ATTRIBUTE = `${FROZEN_PREFIX}-mark`;

const markInPage = bundle(markElements, [registry]);
const idsInPage = bundle((elements: Node[]) => elements.map((node) => registry().idOf(node as Element)), [registry]);
const elementsInPage = bundle((ids: number[]) => ids.flatMap((id) => registry().elementOf(id) ?? []), [registry]);

/** A page's tree, with the way from each of its elements to the open page and back. Indexes are into `tree.elements`. */
export class LiveView {
  private readonly indexes = new Map<Frame, Map<number, number>>();

  constructor(
    readonly page: BrowserPage,
    readonly tree: Page,
    /** By index. An element that only the parser implied, such as a missing tbody, has none. */
    readonly live: readonly (LiveElement | undefined)[],
  ) {
    for (const [index, element] of live.entries()) {
      if (element) getOrAdd(this.indexes, element.frame, () => new Map()).set(element.id, index);
    }
  }

  /** Nothing for an element that is ignored, or newer than the view. */
  indexOf({ frame, id }: LiveElement): number | undefined {
    return this.indexes.get(frame)?.get(id);
  }

  /** The indexes of what a locator matches now, or of the given elements, in the order given. */
  async indexesOf(target: Locator | readonly ElementHandle[]): Promise<number[]> {
    const found = 'evaluateAll' in target ? await this.matchesOf(target) : await identify(target);
    return found.flatMap((element) => this.indexOf(element) ?? []);
  }

  /** The elements as one array in each frame that has any, to hand to code that runs there. */
  async handlesOf(indexes: readonly number[]): Promise<{ frame: Frame; elements: JSHandle<Element[]> }[]> {
    const groups = [...this.idsByFrame(indexes)];
    return Promise.all(
      groups.map(async ([frame, ids]) => ({ frame, elements: await frame.evaluateHandle(elementsInPage, ids) })),
    );
  }

  /** Makes `markSelector(token)` match exactly these elements. The page's data stays as it is. */
  async mark(indexes: readonly number[], token: string): Promise<void> {
    const ids = this.idsByFrame(indexes);
    const frames = [...this.indexes.keys()].filter((frame) => !frame.isDetached());
    await Promise.all(
      frames.map((frame) => frame.evaluate(markInPage, { name: MARK_ATTRIBUTE, token, ids: ids.get(frame) ?? [] })),
    );
  }

  /** The frame that holds these elements, or the main one if there are none. */
  frameOf(indexes: readonly number[]): Frame {
    const [frame = this.page.mainFrame(), other] = this.idsByFrame(indexes).keys();
    if (!other) return frame;
    throw new WrapwrightError({
      code: 'several-frames',
      message: 'These elements are in several frames, and a Playwright locator reaches into one.',
      next: 'Assert on the extracted data instead.',
    });
  }

  private idsByFrame(indexes: readonly number[]): Map<Frame, number[]> {
    const groups = groupBy(
      indexes.flatMap((index) => this.live[index] ?? []),
      ({ frame }) => frame,
    );
    return new Map([...groups].map(([frame, elements]) => [frame, elements.map(({ id }) => id)]));
  }

  private async matchesOf(locator: Locator): Promise<LiveElement[]> {
    const ids = await locator.evaluateAll(idsInPage);
    if (!ids.length || this.page.frames().length === 1) return ids.map((id) => ({ frame: this.page.mainFrame(), id }));
    const first = await locator.first().elementHandle();
    const frame = await first?.ownerFrame();
    await first?.dispose();
    return frame ? ids.map((id) => ({ frame, id })) : [];
  }
}

async function identify(handles: readonly ElementHandle[]): Promise<LiveElement[]> {
  const found = handles.map(async (handle) => {
    const frame = await handle.ownerFrame();
    return frame ? (await frame.evaluate(idsInPage, [handle])).map((id) => ({ frame, id })) : [];
  });
  return (await Promise.all(found)).flat();
}

/** Matches what `LiveView.mark` marks with this token (a word), now or later. */
export function markSelector(token: string): string {
  return `[${MARK_ATTRIBUTE}~=${JSON.stringify(token)}]`;
}

/** Freezes and parses the page. `tree.html` is what `freezePage` gives. */
export async function viewPage(page: BrowserPage): Promise<LiveView> {
  return viewOf(page, await freeze(page));
}

function viewOf(page: BrowserPage, { html, places }: Frozen): LiveView {
  const tree = parsePage(html);
  const byOffset = new Map(places.map((place) => [place.offset, place]));
  // An implied element starts where the element that needed it does, and comes before it.
  const live = tree.elements.map(({ start }, index) =>
    tree.elements[index + 1]?.start === start ? undefined : byOffset.get(start),
  );
  return new LiveView(page, tree, live);
}
