import * as z from 'zod';
import { quote } from '../../base/wording.js';
import { type ElementTest, tryCompileCss } from '../../page/css.js';
import { ownAttributes } from '../../page/markup.js';
import { parsePage } from '../../page/parse/parse.js';
import { attribute, childElements, type ElementNode, rawText } from '../../page/tree.js';
import { textKey } from '../../text/spaces.js';
import type { Suspect } from './finding.js';
import { hostOf, resourcesOf } from './resources.js';
import { hostSchema } from './rule-table.js';

/** A text is looked for in elements up to this much longer, so that it never takes a whole page with it. */
const MOST_CHARACTERS_AROUND_TEXT = 5000;

const snippet = z.string().refine((html) => rootsOf(html).length > 0, 'It holds no element. For words, use text');
const selector = z.string().refine((css) => css.trim() && tryCompileCss(css), 'This is not a CSS selector');

/** One row of the candidate table: noise that the site's owner has met before. */
export const knownNoiseSchema = z
  .strictObject({
    name: z.string().optional(),
    html: snippet.optional(),
    text: z.string().trim().min(1).optional(),
    select: selector.optional(),
    host: hostSchema.optional(),
  })
  .refine(({ name: _, ...ways }) => Object.keys(ways).length === 1, 'Give exactly one of html, text, select and host');

type KnownNoise = z.infer<typeof knownNoiseSchema>;

/** Letter case, white space and numbers differ between the copies of one snippet. */
const loosely = (text: string): string => textKey(text).toLowerCase().replace(/\d+/g, '0');

function rootsOf(html: string): ElementNode[] {
  const [, , body] = parsePage(`<body>${html}`).elements;
  return body ? childElements(body) : [];
}

function isCopyOf(model: ElementNode, element: ElementNode): boolean {
  if (element.tag !== model.tag) return false;
  const children = childElements(element);
  return (
    ownAttributes(model).every(({ name, value }) => loosely(attribute(element, name) ?? '\0') === loosely(value)) &&
    childElements(model).length === children.length &&
    childElements(model).every((child, index) => isCopyOf(child, children[index] as ElementNode)) &&
    loosely(rawText(element)) === loosely(rawText(model))
  );
}

function testFor({ html, text, select, host = '' }: KnownNoise): ElementTest {
  if (select) return tryCompileCss(select) as ElementTest;
  if (html) {
    const roots = rootsOf(html);
    return (element) => roots.some((root) => isCopyOf(root, element));
  }
  if (text) {
    const wanted = loosely(text);
    const holds = (element: ElementNode): boolean =>
      element.end - element.start <= text.length + MOST_CHARACTERS_AROUND_TEXT &&
      loosely(rawText(element)).includes(wanted);
    return (element) => element.tag !== 'body' && holds(element) && !childElements(element).some(holds);
  }
  const suffix = `.${hostOf(host)}`;
  return (element) => resourcesOf(element).some(({ url }) => `.${hostOf(url)}`.endsWith(suffix));
}

/** Matches wherever it stands, also if the pages that the site was learned from had it. */
export function knownNoiseDetector(rows: readonly KnownNoise[]): (element: ElementNode) => Suspect[] {
  const tests = rows.map((row) => ({
    test: testFor(row),
    reason: `It is listed as known noise: ${quote(row.name ?? Object.values(row).join())}.`,
  }));
  return (element) =>
    tests.flatMap(({ test, reason }) => (test(element) ? { kind: 'known-noise', element, reason } : []));
}
