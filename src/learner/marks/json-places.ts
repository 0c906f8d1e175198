import { sum } from '../../base/collections.js';
import { jsonKindOf, LIST_TAG } from '../../page/json/nodes.js';
import { nameWords } from '../../page/meaning/names.js';
import type { Span } from '../../page/span.js';
import { tagSet } from '../../page/tags.js';
import { ancestors, attribute, type ElementNode, elementOf, type PageNode } from '../../page/tree.js';
import { onSameTagPath } from '../../structure/kinds.js';
import { splitCamelCase, wordsOf } from '../../text/words.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { echoesName } from '../rules/costs.js';

const KEYS_COMPARED = [1, 2, 3, Number.POSITIVE_INFINITY];

/** What speaks for a place in JSON, where a page's state often holds one value ten times. */
const MERITS = {
  /** For standing in a thing of schema.org, whose keys mean the same on every page. */
  typed: 1,
  /** For being what a React tree draws as the main heading. */
  mainHeading: 2,
  /** For each word of the value's own key past the pattern's name: `title` is plainer than `short_title`. */
  qualifier: -0.3,
  /** For a single value that is one of several of its kind, as a related product's name is. */
  oneOfSeveral: -1.5,
  /** For a copy that is written for someone else, and so is reworded on some pages. */
  copy: -1,
  /** For standing in a string of HTML, which an editor writes anew for each page. */
  inMarkup: -0.7,
};

const COPY_WORDS = tagSet(`
  ad advert alt analytic breadcrumb caption comment datalayer facebook gtm image keyword og pinterest promo recommendation
  related review seo share social tag targeting teaser tracking twitter video`);

const typeOf = (object: ElementNode | undefined): string | undefined => object && attribute(object, 'data-type');

const keysAbove = (node: PageNode): ElementNode[] =>
  [elementOf(node), ...ancestors(elementOf(node))].filter(({ tag }) => tag !== LIST_TAG);

/** Places in JSON are alike by the keys that lead to them, and by nothing else. */
export function keyTraits(node: PageNode): string[] {
  const tags = keysAbove(node).map(({ tag }) => tag);
  return KEYS_COMPARED.map((length) => `${length} ${tags.slice(0, length)}`);
}

export function meritInJson(node: PageNode, scope: Span, pattern: Pattern): number {
  const keys = keysAbove(node).filter(({ order }) => order >= scope.first.order);
  const [own = elementOf(node), owner] = keys;
  const isTyped = keys.some((key) => key.children.some((child) => attribute(elementOf(child), 'key') === '@type'));
  const isCopy = keys
    .flatMap((key) => [...key.tag.split('-'), ...wordsOf(splitCamelCase(typeOf(key) ?? ''))])
    .some((word) => COPY_WORDS.has(word.replace(/s$/, '')) && !echoesName(word, pattern));
  const isSeveral =
    !pattern.many &&
    !scope.first.parent &&
    onSameTagPath(own).some((other) => other !== own && typeOf(other.parent) === typeOf(own.parent));
  return sum([
    MERITS.typed * Number(isTyped),
    MERITS.mainHeading * Number(owner?.tag === 'json-h1'),
    MERITS.qualifier * Math.max(nameWords(own).length - 1, 0),
    MERITS.oneOfSeveral * Number(isSeveral),
    MERITS.inMarkup * Number(!jsonKindOf(own)),
    MERITS.copy * Number(isCopy),
  ]);
}
