import { minBy } from '../../base/collections.js';
import { textOf } from '../../page/text.js';
import { attribute, descendants, type ElementNode, isElement, rawText } from '../../page/tree.js';
import { textKey } from '../../text/spaces.js';
import type { Finding } from '../editing/reading.js';
import type { Assertion } from './statements.js';

/** A longer text is left out of its example, which the selector alone then makes. */
const LONGEST_VALUE = 80;

/** Codegen often asserts a text on an ancestor, such as the whole list for one price, so it is narrowed to the text. */
export function findingOf(matched: ElementNode, assertion: Assertion): Finding | undefined {
  const { text, attribute: name } = assertion;
  if (name === 'value' && matched.tag === 'select') return chosenOption(matched);
  if (name && matched.tag !== 'textarea') {
    const own = attribute(matched, name);
    return own && own === (text ?? own) ? { element: matched, value: text, attribute: name } : undefined;
  }
  const key = textKey(text ?? '');
  if (!key) return whole(matched);
  const inside = [matched, ...descendants(matched).filter(isElement)].reverse();
  const holders = inside
    .map((element) => ({ element, key: textKey(textOf(element)) }))
    .filter((one) => one.key.includes(key));
  // Of an element and its only content, the inner comes first here. Of two places, the earlier is then taken.
  const innermost = holders.filter(
    ({ element }, index) => (holders[index - 1]?.element.order ?? Infinity) > element.last,
  );
  const best = minBy(innermost.reverse(), (one) => Number(one.key !== key));
  if (best) return best.key === key ? whole(best.element) : { element: best.element, value: text };
  // Playwright's text includes what is hidden.
  const withHidden = inside.find(
    (element) => textKey(rawText(element)).includes(key) || textKey(textOf(element, true)).includes(key),
  );
  return withHidden && whole(withHidden);
}

function whole(element: ElementNode): Finding | undefined {
  const text = textOf(element);
  if (text) return { element, value: text.length > LONGEST_VALUE ? undefined : text };
  const name = ['src', 'value', 'href'].find((one) => attribute(element, one));
  return name ? { element, attribute: name } : undefined;
}

function chosenOption(list: ElementNode): Finding | undefined {
  const options = descendants(list)
    .filter(isElement)
    .filter(({ tag }) => tag === 'option');
  const chosen = options.find((option) => attribute(option, 'selected') !== undefined) ?? options[0];
  return chosen && whole(chosen);
}
