import type { Page as BrowserPage, LaunchOptions } from '@playwright/test';
import { distinct } from '../../base/collections.js';
import { WrapwrightError } from '../../base/problem.js';
import { COMPUTED_ATTRIBUTE } from '../../page/frozen.js';
import { parsePage } from '../../page/parse/parse.js';
import { cascadedStyle } from '../../page/style/cascade.js';
import { attribute, type ElementNode } from '../../page/tree.js';
import { isBlock } from '../../page/visibility.js';
import { launchChromium } from '../chromium.js';
import { adoptSnapshot, forbidScripts } from '../in-page/adopt-snapshot.js';
import { bundle } from '../in-page/bundle.js';
import { shownAs } from '../in-page/look.js';
import { drawnChildren, registry } from '../in-page/registry.js';
import { LiveView } from '../live-view.js';
import { type AttributeEdits, disarmConnections, editAttributes, type ReadAttribute } from './markup-edits.js';

const POLICY =
  "default-src 'none'; script-src 'none'; style-src 'unsafe-inline' data:; img-src data:; font-src data:; form-action 'none'";

/** Whatever the styles say, a rendered snapshot hides what the live page hid. */
const RECORDED_VISIBILITY = `@layer recorded {
  [data-ww*="d:none"], iframe:has(+ ww-frame) { display: none !important }
  [data-ww*="v:hidden"] { visibility: hidden !important }
  [data-ww*="v:visible"] { visibility: visible !important }
  [data-ww*="d:block"] { display: block }
  [data-ww*="d:inline"] { display: inline }
  ww-part { display: contents }
}`;
const LOOK_DECLARATIONS: Record<string, (value: string) => string> = {
  c: (colour) => `color: ${colour}`,
  w: (weight) => `font-weight: ${weight}`,
  s: (size) => `font-size: ${size}px`,
  l: () => 'text-decoration: line-through',
};

const adoptInPage = bundle(adoptSnapshot, [drawnChildren, registry, shownAs]);

interface ReplayOptions {
  /** The styles that were saved beside the snapshot. They take the place of its own, and never change its data. */
  styles?: string;
}

/**
 * Shows a snapshot in the page, which runs no script and makes no request. Freezing the page then gives the snapshot's
 * data. The view's indexes are into `parsePage(html).elements`.
 */
export async function replaySnapshot(
  page: BrowserPage,
  html: string,
  { styles }: ReplayOptions = {},
): Promise<LiveView> {
  const tree = parsePage(html);
  const records = tree.elements.map(recordOf);
  // A blank page needs no request, and a browser connects to a site as soon as it is told to go there.
  await page.goto('about:blank');
  if (!(await page.evaluate(forbidScripts, POLICY))) {
    throw new WrapwrightError({
      code: 'unsafe-replay',
      message: "This browser context bypasses Content-Security-Policy, so a snapshot's scripts would run.",
      next: 'Open snapshots with bypassCSP: false.',
    });
  }
  await page.setContent(editAttributes(tree.html, prepareTag), { waitUntil: 'domcontentloaded' });
  const ids = await page.evaluate(adoptInPage, {
    url: tree.url,
    css: [tree.rendered ? RECORDED_VISIBILITY : '', styles ?? recordedLooks(records)].join('\n'),
    replacesOwnStyles: styles !== undefined,
    tags: tree.elements.map(({ tag }) => tag),
    records,
  });
  const frame = page.mainFrame();
  return new LiveView(
    page,
    tree,
    ids.map((id) => (id < 0 ? undefined : { frame, id })),
  );
}

/** Lends a page in a browser of its own, for callers that have none. */
export async function withBlankPage<T>(work: (page: BrowserPage) => Promise<T>, options?: LaunchOptions): Promise<T> {
  const browser = await launchChromium(options);
  try {
    // In a spec, a new page has the config's options unless it is given others.
    return await work(await browser.newPage({ bypassCSP: false, javaScriptEnabled: true }));
  } finally {
    await browser.close();
  }
}

function prepareTag(tag: string, read: ReadAttribute): AttributeEdits | undefined {
  if (tag !== 'template') return disarmConnections(tag, read);
  // A shield is taken away once it has been parsed. A closed root is opened, as our own parser reads it too.
  return { shadowrootmode: () => (read('data-ww-shield') === undefined ? 'shadowrootmode="open"' : '') };
}

/** What the snapshot says of an element's look, in the form that freezing writes. */
function recordOf(element: ElementNode): string {
  if (element.page.rendered) return attribute(element, COMPUTED_ATTRIBUTE) ?? '';
  const { display, visibility } = cascadedStyle(element);
  const shown = display === 'none' ? display : isBlock(element) ? 'block' : 'inline';
  return [display && `d:${shown}`, visibility && `v:${visibility}`].filter(Boolean).join(';');
}

/** Without its styles, a rendered snapshot still knows the colour, weight and size of its text. */
function recordedLooks(records: readonly string[]): string {
  const rules = distinct(records)
    .filter((record) => /^[\w\s#:;().,/%-]+$/.test(record))
    .map((record) => {
      const entries = record.split(';').map((entry) => LOOK_DECLARATIONS[entry.charAt(0)]?.(entry.slice(2)) ?? '');
      return `[data-ww="${record}"] { ${entries.join(';')} }`;
    });
  return `@layer recorded { ${rules.join('\n')} }`;
}
