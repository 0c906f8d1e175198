import type { Page as BrowserPage, Frame } from '@playwright/test';
import { escapeAttribute } from 'entities/escape';
import { at } from '../../base/collections.js';
import { COMPUTED_ATTRIBUTE, FRAME_URL_ATTRIBUTE, SCOPE_ATTRIBUTE } from '../../page/frozen.js';
import { withSnapshotHeader } from '../../page/parse/snapshot-header.js';
import { BLOCK_TAGS, CODE_TAGS, HIDDEN_TAGS, VOID_TAGS } from '../../page/tags.js';
import { answersMarkup } from '../answers.js';
import { escapeMarkup, formState, writeAttributes } from '../in-page/attributes.js';
import { bundle } from '../in-page/bundle.js';
import { freezeDocument } from '../in-page/freeze-document.js';
import { lookReader, shownAs } from '../in-page/look.js';
import { nestingRules } from '../in-page/nesting.js';
import { drawnChildren, registry } from '../in-page/registry.js';
import { secretAttribute } from '../in-page/secrets.js';
import { ifInTime, wasInterrupted } from '../patience.js';

/** A frame that does not answer, as an advertisement's may not, is left empty. */
const FRAME_PATIENCE_MS = 5000;
const MOST_ATTEMPTS = 3;
export const TAGS = { block: [...BLOCK_TAGS], code: [...CODE_TAGS], hidden: [...HIDDEN_TAGS], void: [...VOID_TAGS] };

const freezeInPage = bundle(freezeDocument, [
  drawnChildren,
  escapeMarkup,
  formState,
  lookReader,
  nestingRules,
  registry,
  secretAttribute,
  shownAs,
  writeAttributes,
]);

/** An element of an open page: `id` is its number in the frame's registry (in-page/registry.ts). */
export interface LiveElement {
  frame: Frame;
  id: number;
}

/** A document or a shadow root, whose styles apply to it alone. The main document's name is empty. */
export interface StyleScope {
  name: string;
  frame: Frame;
  hostId?: number;
}

export interface Frozen {
  html: string;
  url: string | undefined;
  /** Each live element, with the offset of its start tag in `html`. */
  places: (LiveElement & { offset: number })[];
  /** Outer scopes come first. */
  scopes: StyleScope[];
}

/** The page as it is drawn now, as a snapshot's HTML. */
export async function freezePage(page: BrowserPage): Promise<string> {
  return (await freeze(page)).html;
}

/** As `freezePage`, with where each part of the HTML came from. */
export async function freeze(page: BrowserPage, attempt = 1): Promise<Frozen> {
  try {
    const frozen = await freezeFrame(page.mainFrame(), '');
    const url = frozen.url === 'about:blank' ? undefined : frozen.url;
    const header = withSnapshotHeader('', { url, rendered: true, charset: url && frozen.charset });
    for (const place of frozen.places) place.offset += header.length;
    return { ...frozen, url, html: header + frozen.html + (await answersMarkup(page)) };
  } catch (error) {
    if (attempt === MOST_ATTEMPTS || !wasInterrupted(error)) throw error;
    await page.waitForLoadState('domcontentloaded');
    return freeze(page, attempt + 1);
  }
}

async function freezeFrame(frame: Frame, scope: string): Promise<Frozen & { base: string; charset: string }> {
  // A lazy frame has no address, and no document to ask, until it is scrolled to.
  const loaded = frame.childFrames().filter((child) => child.url() && !child.url().startsWith('chrome-error:'));
  const found = await Promise.all(loaded.map((child) => ifInTime(child.frameElement(), FRAME_PATIENCE_MS)));
  const children = loaded.filter((_, index) => found[index]);
  const frames = found.filter((handle) => handle !== undefined);
  const own = await frame.evaluate(freezeInPage, { tags: TAGS, frames, scope });
  const [contents] = await Promise.all([
    Promise.all(
      own.holes.map((hole, index) =>
        ifInTime(freezeFrame(at(children, hole.frame), `${scope}f${index}`), FRAME_PATIENCE_MS),
      ),
    ),
    ...frames.map((handle) => handle.dispose()),
  ]);

  const scopes: StyleScope[] = [
    { name: scope, frame },
    ...own.hosts.map(([name, hostId]) => ({ name, frame, hostId })),
  ];
  const numbers = own.places ? own.places.split(',').map(Number) : [];
  const places: Frozen['places'] = [];
  let [html, copied, next] = ['', 0, 0];
  const copyUpTo = (end: number): void => {
    for (; next < numbers.length && at(numbers, next + 1) < end; next += 2) {
      places.push({ frame, id: at(numbers, next), offset: at(numbers, next + 1) - copied + html.length });
    }
    html += own.html.slice(copied, end);
    copied = end;
  };
  for (const [index, { offset, record, shielded }] of own.holes.entries()) {
    const content = contents[index];
    if (!content?.html) continue;
    copyUpTo(offset);
    html += `<ww-frame ${FRAME_URL_ATTRIBUTE}="${escapeAttribute(content.base)}" ${SCOPE_ATTRIBUTE}="${scope}f${index}" ${COMPUTED_ATTRIBUTE}="${record}">`;
    if (shielded) html += '<template shadowrootmode="open" data-ww-shield>';
    for (const place of content.places) places.push({ ...place, offset: place.offset + html.length });
    html += `${content.html}${shielded ? '</template>' : ''}</ww-frame>`;
    scopes.push(...content.scopes);
  }
  copyUpTo(own.html.length);
  return { html, url: own.url, charset: own.charset, base: own.base, places, scopes };
}
