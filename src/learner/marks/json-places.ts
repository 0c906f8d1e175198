import { jsonKindOf, LIST_TAG } from '../../page/json/nodes.js';
import { nameWords } from '../../page/meaning/names.js';
import type { Span } from '../../page/span.js';
import { tagSet } from '../../page/tags.js';
import { ancestors, attribute, type ElementNode, elementOf, type PageNode } from '../../page/tree.js';
import { onSameTagPath } from '../../structure/kinds.js';
import { splitCamelCase, wordsOf } from '../../text/words.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { echoesName } from '../rules/costs.js';
import { weigh } from './merit.js';

const KEYS_COMPARED = [1, 2, 3, Number.POSITIVE_INFINITY];

/** These mark a copy that is written for someone else, and so is reworded on some pages. */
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

/** A page's state often holds one value ten times. The keys of a thing of schema.org mean the same on every page. */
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
  // `title` is plainer than `short_title`, and an editor writes a string of HTML anew for each page.
  const [qualifiers, isInMarkup] = [Math.max(nameWords(own).length - 1, 0), !jsonKindOf(own)];
  return (
    weigh({ strong: [owner?.tag === 'json-h1'], fair: [isTyped] }) -
    weigh({ strong: [isSeveral], fair: [isCopy, isInMarkup], slight: [qualifiers] })
  );
}
