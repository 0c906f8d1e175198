import { at, spread } from '../../base/collections.js';
import { quote } from '../../base/wording.js';
import { digitShare, fitsShape, outlineOf } from '../../filter/shape.js';
import { isStated } from '../../filter/tally.js';
import { LONGEST_LABEL } from '../../page/meaning/labels.js';
import { nodesOf } from '../../page/span.js';
import { attribute, type PageNode } from '../../page/tree.js';
import { phraseIn, startsWithPhrase } from '../../text/phrases.js';
import type { Found } from '../../wrapper/match.js';
import { convertValue } from '../../wrapper/values/convert.js';
import { MOST_KNOWN_VALUES } from '../known-values.js';
import { ENOUGH_VALUES, isMost } from '../measures.js';
import { type Case, hasWeakVote, type Signal } from './case.js';

/** What a site shows in place of a value by mistake. */
const STAND_INS = [
  /^(undefined|null|NaN|\[object \w+\])$|\{\{.+\}\}/,
  /^\S+\.(pdf|docx?|xlsx?|pptx?|jpe?g|png|gif|webp|svg|zip|html?|php|aspx?)$/i,
  /^https?:\/\/\S+$/,
];

function isOfType({ pattern, format }: Case, found: Found): boolean {
  const { type = 'text' } = pattern.definition;
  if (type === 'text' || type === 'html' || type === 'markdown') return true;
  const converted = convertValue(
    { text: found.text, nodes: pattern.definition.attribute && type !== 'url' ? [] : nodesOf(found) },
    type,
    format,
  );
  return 'value' in converted || converted.problem.code !== 'bad-value';
}

/** Whether a text looks like the snapshots' values. With few values and a firm vote, only one of another kind does not. */
function shapeTest(one: Case): (text: string) => boolean {
  const { shape, outlines, instances = 0 } = one.baseline ?? {};
  if (!shape || one.pattern.attribute) return () => true;
  const hasMany = Math.min(instances, one.found.length) >= ENOUGH_VALUES;
  if (hasMany && outlines?.every((outline) => outline.includes('9')))
    return (text) => outlines.includes(outlineOf(text) ?? '');
  if (hasMany || (hasWeakVote(one) && !one.found.some(isStated))) return (text) => fitsShape(text, shape);
  // A list that has become one long text is read at the wrong level.
  const isRunTogether = one.pattern.many && instances > 1 && one.found.length === 1;
  if (isRunTogether) return (text) => text.length <= shape.length[1] || fitsShape(text, { ...shape, digits: [0, 1] });
  const [least, most] = shape.digits;
  return (text) => (least === 1 ? digitShare(text) > 0 : most > 0 || digitShare(text) < 1);
}

/** The address of the link that a value is, stands in, or consists of. */
function linkOf(node: PageNode): string {
  const link = [node, node.parent, !node.isText && node.children.find(({ isText }) => !isText)].find(
    (element) => element && element.tag === 'a',
  );
  return (link && !link.isText && attribute(link, 'href')) || '';
}

/** A link to the sign-in says it in any language. Its words alone may begin a title. */
function asksToSignIn({ text, first }: Found): boolean {
  if (text.length > LONGEST_LABEL) return false;
  const leadsToSignIn = linkOf(first)
    .split(/[/.?#]/)
    .some((part) => phraseIn(part, 'signIn') === part);
  return leadsToSignIn || startsWithPhrase(text, 'locked');
}

function isStandIn({ pattern, baseline }: Case, found: Found): boolean {
  const { known } = baseline ?? {};
  if (!known || pattern.attribute || known.includes(found.text)) return false;
  return asksToSignIn(found) || STAND_INS.some((form) => form.test(found.text) && !known.some((old) => form.test(old)));
}

/** Most values have another length, other digits or another type, or only stand in for a value. */
export function shapeChange(one: Case): Signal | undefined {
  if (one.pattern.isRecord) return undefined;
  const sample = spread(one.found, MOST_KNOWN_VALUES);
  const fits = shapeTest(one);
  const odd = sample.filter((found) => !fits(found.text) || isStandIn(one, found) || !isOfType(one, found));
  const [first] = odd;
  if (!first || !isMost(odd.length, sample.length)) return undefined;
  const [known] = one.baseline?.known ?? one.baseline?.outlines ?? [];
  const seen = sample.length > 1 ? `values such as ${quote(first.text)}` : quote(first.text);
  const usual = known === undefined ? 'which is not of the usual kind' : `where the snapshots have ${quote(known)}`;
  return {
    code: isStandIn(one, first) ? 'stand-in' : 'shape-changed',
    message: `${seen}, ${isOfType(one, first) ? usual : `which is not of the type ${one.pattern.definition.type}`}`,
  };
}

/** Every record says the same words, where each had its own. Prices and dates may well be the same. */
export function sameEverywhere({ found, filled, baseline }: Case): Signal | undefined {
  if (!baseline?.isUnique || filled < ENOUGH_VALUES) return undefined;
  const { text } = at(found, 0);
  if (found.some((other) => other.text !== text) || digitShare(text) || baseline.known?.includes(text))
    return undefined;
  return {
    code: 'stand-in',
    message: `every record has ${quote(text)}, where in the snapshots each has its own value`,
  };
}
