import { textKey } from '../../text/spaces.js';
import { HAS_WORD } from '../../text/words.js';
import { attribute, descendants, type ElementNode, rawText } from '../tree.js';

/** What style sheets call text that is moved out of sight, for screen readers to say. */
export const SPOKEN_CLASS = /sr-only|screen-?reader|visually-?_?hidden|off-?screen|assistive-text|show-for-sr/i;
/** A twin is a figure or a phrase. */
const MOST_TWIN_NODES = 20;

const isSpoken = (element: ElementNode): boolean => SPOKEN_CLASS.test(attribute(element, 'class') ?? '');
const isSilent = (element: ElementNode): boolean => attribute(element, 'aria-hidden') === 'true' && !isSpoken(element);

/** The small element with text that stands right beside another. */
function neighbour({ parent, index }: ElementNode, direction: 1 | -1): ElementNode | undefined {
  let next = parent?.children[index + direction];
  if (next?.isText && !next.data.trim()) next = parent?.children[index + 2 * direction];
  return next && !next.isText && next.last - next.order <= MOST_TWIN_NODES && rawText(next).trim() ? next : undefined;
}

/** The text for the eye that a spoken one stands in for. */
function shownTwin(spoken: ElementNode): ElementNode | undefined {
  const [before, after] = [neighbour(spoken, -1), neighbour(spoken, 1)];
  const earlier = before && neighbour(before, -1);
  const startsPairs = earlier && isSpoken(earlier) && after && isSilent(after);
  return (startsPairs ? [after] : [before, after]).find((twin) => twin && isSilent(twin));
}

/** Stars say nothing as text, and a price in pieces has lost its decimal point. */
function readsWell(shown: ElementNode): boolean {
  const texts = descendants(shown).filter((node) => node.isText && node.data.trim());
  return texts.length === 1 && HAS_WORD.test(rawText(shown));
}

/** Whether text for screen readers only repeats what is shown, or adds a hint such as "opens in a new tab" to a link. */
export function isSpokenCopy(spoken: ElementNode): boolean {
  const twin = shownTwin(spoken);
  if (twin) return readsWell(twin);
  const { parent } = spoken;
  if (!parent || parent.last - parent.order > MOST_TWIN_NODES) return false;
  const own = textKey(rawText(spoken));
  const others = parent.children.filter((node) => node.isText || !isSpoken(node)).map((node) => textKey(rawText(node)));
  return others.includes(own) || (parent.tag === 'a' && HAS_WORD.test(others.join('')));
}

/** Whether text that is kept from screen readers has a spoken twin that says it better. */
export function isShownCopy(shown: ElementNode): boolean {
  if (shown.last === shown.order) return false;
  const twins = [neighbour(shown, -1), neighbour(shown, 1)];
  return twins.some((twin) => twin && isSpoken(twin) && shownTwin(twin) === shown) && !readsWell(shown);
}
