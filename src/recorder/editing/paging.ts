import { memoised } from '../../base/collections.js';
import type { Draft } from '../../jobs/draft/draft.js';
import { nextPatternOf, stepOf } from '../../learner/propose/paging.js';
import { pagersOn } from '../../page/meaning/pagers.js';
import { addressOf, nextControlOn } from '../../page/meaning/paging.js';
import { attribute, closest, descendants, type ElementNode, elementOf, isElement } from '../../page/tree.js';
import { elementIn, liveOf } from '../view/page-views.js';
import { ownNode, type Preview } from '../view/preview.js';
import { addPattern, followLinks, setSetting } from './edits.js';
import type { Spot } from './intent.js';
import { atHome, setWayTo } from './marking.js';

const isControl = (element: ElementNode): boolean =>
  /^(a|button|input)$/.test(element.tag) || /^(button|link)$/.test(attribute(element, 'role') ?? '');

/** The link or button that the spot is, lies in, or holds as its only one. */
export function controlAt({ view, element }: Spot): Spot | undefined {
  const inside = descendants(element).filter(isElement).filter(isControl);
  const control = closest(element, isControl) ?? (inside.length === 1 ? inside[0] : undefined);
  return control && { view, element: control };
}

/** The control that seems to lead on from a list that the wrapper finds, unless the wrapper has its paging. */
export const pagingOffered = memoised((preview: Preview): Spot | undefined => {
  const { crawl, each = [], steps = [] } = preview.revision.definition;
  const hasPaging = Object.values(crawl?.follow ?? {}).includes('.') || [...steps, ...each].some(({ until }) => until);
  const lastItems = preview.matches.flatMap(({ pattern, found }) => (pattern.many ? found.slice(-1) : []));
  if (hasPaging || !lastItems[0]) return undefined;
  const { drawn } = preview.pageViews;
  const end = elementIn(drawn, liveOf(preview.shown, ownNode(preview.shown, lastItems[0].last)));
  const control = nextControlOn(drawn.tree, end?.last);
  return control && { view: drawn, element: control.element };
});

/** The first link of a list that no crawl follows yet, with the path of its pattern. */
export function linkOffered({ patterns, revision, shown, found }: Preview): (Spot & { path: string }) | undefined {
  const follow = revision.definition.crawl?.follow ?? {};
  if (Object.values(follow).some((target) => target !== '.')) return undefined;
  const links = patterns.filter(({ attribute, path }) => attribute === 'href' && !follow[path] && found(path)[1]);
  const { path = '' } = links.find(({ name }) => name === 'link') ?? links[0] ?? {};
  const [link] = found(path);
  return link && { view: shown, element: elementOf(ownNode(shown, link.first)), path };
}

/** A link becomes a pattern that a crawl follows. Anything else is clicked until it is gone. Tells which in words. */
export function addPaging(draft: Draft, preview: Preview, spot: Spot): string {
  const { revision } = preview;
  if (!addressOf(spot.element)) {
    const step = stepOf({ kind: 'button', element: spot.element });
    draft.edit((document) => {
      setWayTo(document, revision, { url: spot.view.tree.url, rendered: true });
      setSetting(document, 'each', [...(revision.definition.each ?? []), step]);
    });
    return 'A browser clicks it until it is gone, and keeps the rows of every page.';
  }
  const { view, element } = atHome(preview, { ...spot, attribute: 'href' });
  const pager = pagersOn(view.tree).find(({ next }) => next === element);
  draft.edit((document, nameOf) => {
    setWayTo(document, revision, view.tree);
    const pattern = nextPatternOf({ kind: 'link', element, pager }, nameOf(view.tree));
    followLinks(document, addPattern(document, 'next', pattern), '.');
  });
  return 'A crawl follows it from page to page.';
}
