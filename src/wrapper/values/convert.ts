import { jsonKindOf } from '../../page/json/nodes.js';
import { labelOf } from '../../page/meaning/keys.js';
import { parsePage } from '../../page/parse/parse.js';
import { tagSet } from '../../page/tags.js';
import { textOf } from '../../page/text.js';
import { attribute, closest, descendants, type ElementNode, isElement, type PageNode } from '../../page/tree.js';
import { absoluteUrl } from '../../page/urls.js';
import { isHidden } from '../../page/visibility.js';
import { toMarkdown } from '../../page/write/markdown.js';
import { toSafeHtml } from '../../page/write/safe-html.js';
import { readDate } from '../../text/dates.js';
import { readNumber } from '../../text/numerals.js';
import { phraseIn } from '../../text/phrases.js';
import { ambiguousValue, badValue } from '../../text/problems.js';
import { collapseSpaces, textKey } from '../../text/spaces.js';
import type { Converted, ValueContext, ValueFormat, ValueType } from '../../text/value-types.js';
import { signOf } from './brackets.js';
import { clipTo } from './clip.js';
import { readMoney } from './money.js';

/** An instance's text, and the nodes that it was read from. */
interface ValueSource {
  text: string;
  nodes: readonly PageNode[];
}

/** Longer text is prose. Refusing it also bounds the work of the patterns that read values. */
const LONGEST_VALUE = 300;

/** What `srcset` holds: `small.jpg 1x, large.jpg 2x`. */
const IMAGE_CANDIDATES = /^(?:\S+, )?[^\s./]*[./]\S* [\d.]+[wx] ?(?:,|$)/;

const TRUE_WORDS = tagSet(`
  true yes y 1 on ✓ ✔ ☑ ✅ ja oui sí si sì sim tak ano да evet はい 是 checked selected enabled available instock`);
const FALSE_WORDS = tagSet(`
  false no n 0 off ✗ ✘ ✕ ✖ × ☐ ❌ nein non não nee nej nei nie ne нет hayır いいえ 否 unchecked unavailable
  notavailable outofstock notinstock soldout`);

function readBoolean(text: string): Converted<boolean> {
  const word = textKey(text)
    .toLowerCase()
    .replace(/^https?:\/\/schema\.org\/|[.!]$|\ufe0f/g, '');
  if (TRUE_WORDS.has(word) || FALSE_WORDS.has(word)) return { value: TRUE_WORDS.has(word) };
  return badValue(text, 'says neither yes nor no');
}

/** The value of an attribute on the element that the text stands in, or on the only such element inside it. */
function attributeAround([node]: readonly PageNode[], name: string, tag?: string): string | undefined {
  if (!node) return undefined;
  const has = (element: ElementNode): boolean =>
    (!tag || element.tag === tag) && attribute(element, name) !== undefined;
  const around = closest(node, has);
  const [holder, other] = around ? [around] : descendants(node).filter(isElement).filter(has);
  return holder && !other ? attribute(holder, name) : undefined;
}

/** The text comes first; a `datetime` attribute settles one that is relative or in doubt. */
function readDateOf({ text, nodes }: ValueSource, context: ValueContext): Converted<string> {
  const shown = readDate(text, context);
  const stated = 'problem' in shown ? attributeAround(nodes, 'datetime') : undefined;
  const read = stated && stated.length <= LONGEST_VALUE ? readDate(stated, {}) : shown;
  return 'value' in read ? read : shown;
}

function contextOf([node]: readonly PageNode[]): ValueContext {
  if (!node) return {};
  const marked = closest(node, (element) => attribute(element, 'lang') !== undefined);
  return { lang: marked && attribute(marked, 'lang'), isBirth: () => Boolean(phraseIn(labelOf(node) ?? '', 'birth')) };
}

function readFigure({ text, nodes }: ValueSource, type: 'number' | 'money', context: ValueContext): Converted {
  if (nodes[0] && jsonKindOf(nodes[0]) === 'number') {
    // A number of JSON is written one way in every locale.
    if (type === 'number' && /e/i.test(text) && Number.isFinite(Number(text))) return { value: Number(text) };
    return readFigure({ text, nodes: [] }, type, { decimalMark: '.' });
  }
  const sign = signOf(text, nodes);
  if ('problem' in sign) return sign;
  const signed = sign.value < 0 ? `-${text.replace(/[()]/g, '').trim()}` : text;
  return type === 'number' ? readNumber(signed, context) : readMoney(signed, nodes, context);
}

/** Whether the text is the value of one of the node's attributes, or was cut from one, and is not what the node shows. */
function isOfAttribute(text: string, node: PageNode | undefined): boolean {
  if (!node || node.isText) return false;
  const [values, shown] = [node.attrs.map(({ value }) => collapseSpaces(value)), textOf(node)];
  if (values.includes(text)) return shown !== text;
  return values.some((value) => value.includes(text)) && !shown.includes(text);
}

function readUrl({ text, nodes }: ValueSource): Converted<string> {
  const [node] = nodes;
  const written = text.trim();
  if (IMAGE_CANDIDATES.test(written)) return ambiguousValue(text, 'is a list of addresses with their sizes');
  const isAddress =
    /^(?:[a-z][a-z\d+.-]*:\S|\.{0,2}\/)\S*$/i.test(written) ||
    isOfAttribute(written, node) ||
    (node?.page.isJson && /^\S*[./?]\S*$/.test(written));
  // Any word would resolve as a relative address, so the text of a link stands for the link's own.
  const reference = isAddress ? written : attributeAround(nodes, 'href', 'a');
  const url = node && reference ? absoluteUrl(node, reference) : reference;
  const protocol = url ? URL.parse(url, 'https://page.invalid')?.protocol : undefined;
  if (url && protocol && !/^(javascript|vbscript):$/.test(protocol)) return { value: url };
  return badValue(text, 'is not an address', 'Read it with `attribute: href`, or use `type: text`.');
}

function writeContent({ text, nodes }: ValueSource, write: typeof toSafeHtml): Converted<string> {
  const [first, second] = nodes;
  const withHidden = first !== undefined && isHidden(first);
  const shown = clipTo(text, nodes, withHidden);
  // An attribute or JSON-LD gives markup as a string, which no node shows.
  if (!first || !shown) return { value: write([parsePage(`<body>${text}`).root]) };
  // A lone item is the field's box, not a list of one.
  const content = !second && first.tag === 'li' && !first.isText ? first.children : nodes;
  return { value: write(content, { ...shown, withHidden }) };
}

/** Reads an instance as its pattern's type. A text that does not parse, or parses in two ways, gives a problem. */
export function convertValue(source: ValueSource, type: ValueType, format: ValueFormat = {}): Converted {
  const { text, nodes } = source;
  if (type === 'text') return { value: text };
  if (type === 'html' || type === 'markdown') return writeContent(source, type === 'html' ? toSafeHtml : toMarkdown);
  if (type === 'url') return readUrl(source);
  if (text.length > LONGEST_VALUE) return badValue(text, `is too long for \`type: ${type}\``);
  if (type === 'boolean') return readBoolean(text);
  const context = { ...format, ...contextOf(nodes) };
  return type === 'date' ? readDateOf(source, context) : readFigure(source, type, context);
}
