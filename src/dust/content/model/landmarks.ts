import { perPage } from '../../../page/derived.js';
import type { ElementNode, Page } from '../../../page/tree.js';

type Landmarks = Record<'style' | 'noscript' | 'media' | 'controls', ElementNode[]>;

/** The elements that cleaning looks up by tag, gathered in one walk over the page. */
export const landmarksOf = perPage(({ elements }: Page): Landmarks => {
  const found: Landmarks = { style: [], noscript: [], media: [], controls: [] };
  const { style, noscript, media, controls } = found;
  const tags = { style, noscript, img: media, video: media };
  const lists = new Map(Object.entries({ ...tags, button: controls, input: controls, select: controls }));
  for (const element of elements) lists.get(element.tag)?.push(element);
  return found;
});
