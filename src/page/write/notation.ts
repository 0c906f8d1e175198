import { HAS_WORD } from '../../text/words.js';
import { perText } from '../derived.js';
import { COMPUTED_ATTRIBUTE } from '../frozen.js';
import { HEADING_TAGS } from '../tags.js';
import {
  type Attribute,
  attribute,
  descendants,
  type ElementNode,
  type PageNode,
  rawText,
  siblingElement,
} from '../tree.js';
import { GUTTER_CLASS, holdsCode, isCodeTable, isGutter, isGutterCell, isInCode, PREFORMATTED_TAGS } from './code.js';
import { FORMULA_CLASS, formulaOf, isCopyOfFormula, isTexScript } from './formula.js';
import { isShownCopy, isSpokenCopy, SPOKEN_CLASS } from './screen-reader.js';

/**
 * What an element's place or looks say and its letters do not. Text, Markdown and HTML all follow it.
 * `omitted` is a copy or a control, `reading` stands above a word, and `apart` must not touch its neighbours.
 */
export type Notation = Mark | 'omitted' | 'reading' | 'formula' | 'code';
export type Mark = 'raised' | 'lowered' | 'note' | 'struck' | 'apart' | 'numerator' | 'denominator';

type Rule = (element: ElementNode) => Notation | undefined;

/** These read rightly on the line: `1st`, `Mme`, `19.99`, `[1]`. */
const PLAIN_WHEN_RAISED = /^(?:st|nd|rd|th|er|re|ère|ème|nde|me|lle|[.,]\d+|\[.*\])$/is;
/** More than this is small print, and no exponent. */
const MOST_RAISED = { nodes: 30, characters: 40 };
const MOST_CONTROL = { nodes: 20, characters: 30 };
/** The tags between two texts that touch. */
const MOST_NODES_BETWEEN = 8;

function shortText(element: ElementNode, most: typeof MOST_RAISED): string | undefined {
  const text = element.last - element.order > most.nodes ? undefined : rawText(element).trim();
  return text !== undefined && text.length <= most.characters ? text : undefined;
}

function textBeside({ page, order, last }: ElementNode, direction: 1 | -1): string {
  for (let step = 1; step <= MOST_NODES_BETWEEN; step++) {
    const node = page.nodes[direction > 0 ? last + step : order - step];
    if (node?.isText) return direction > 0 ? node.data.slice(0, 2) : node.data.slice(-2);
  }
  return '';
}

const isAnchorLink = (node: PageNode | undefined): boolean =>
  node?.tag === 'a' && !node.isText && (attribute(node, 'href') ?? '').includes('#');

const raised: Rule = (element) => {
  const text = shortText(element, MOST_RAISED);
  if (text === undefined) return 'apart';
  const isOrdinal = text === 'e' && /[\dIVX]$/.test(textBeside(element, -1));
  if (isOrdinal || PLAIN_WHEN_RAISED.test(text) || !(HAS_WORD.test(text) || /^[-+−]+$/.test(text))) return undefined;
  return [element.parent, ...descendants(element)].some(isAnchorLink) ? 'note' : 'raised';
};

const lowered: Rule = (element) => (shortText(element, MOST_RAISED) === undefined ? 'apart' : 'lowered');
const gutter: Rule = (element) => (isGutter(element) ? 'omitted' : undefined);

const formula: Rule = (element) => {
  if (isCopyOfFormula(element)) return 'omitted';
  return formulaOf(element) ? 'formula' : undefined;
};

/** "Copy" also names a page's prose, so it must stand by code. */
const copyControl: Rule = (element) => {
  const text = shortText(element, MOST_CONTROL);
  if (text === undefined) return undefined;
  const isButton = element.tag === 'button';
  if (isButton && /^copy(?: code| to clipboard)?$/i.test(text)) return 'omitted';
  const isNamed = /copy|clipboard/i.test(attribute(element, 'class') ?? '');
  if (isInCode(element)) return isButton || isNamed ? 'omitted' : undefined;
  const isByCode = holdsCode(siblingElement(element, 1)) || holdsCode(siblingElement(element, -1));
  return isNamed && isByCode && (isButton || /^copy\b/i.test(text)) ? 'omitted' : undefined;
};

const permalink: Rule = (link) => {
  const isInHeading = link.parent !== undefined && (HEADING_TAGS.has(link.parent.tag) || link.parent.tag === 'dt');
  return isInHeading && isAnchorLink(link) && /^[¶#§🔗]$/u.test(shortText(link, MOST_CONTROL) ?? '')
    ? 'omitted'
    : undefined;
};

const inFraction =
  (mark: Mark): Rule =>
  (part) => {
    const names = [part.parent, part.parent?.parent].map((above) => above && attribute(above, 'class'));
    return /frac/.test(names.join()) ? mark : undefined;
  };

const always =
  (notation: Notation): Rule =>
  () =>
    notation;

const BY_TAG = new Map<string, Rule>([
  ...[...PREFORMATTED_TAGS].map((tag): [string, Rule] => [tag, always('code')]),
  ...Object.entries<Rule>({
    sup: raised,
    sub: lowered,
    del: always('struck'),
    s: always('struck'),
    strike: always('struck'),
    rt: always('reading'),
    rtc: always('reading'),
    rp: always('omitted'),
    math: formula,
    script: (script) => (isTexScript(script) ? formula(script) : undefined),
    'mjx-container': formula,
    button: copyControl,
    a: permalink,
    table: (table) => (isCodeTable(table) ? 'code' : undefined),
    td: (cell) => (cell.index < 2 && isGutterCell(cell) ? 'omitted' : undefined),
  }),
]);

const word = (names: string): RegExp => new RegExp(`(?:^|\\s)(?:${names})(?!\\S)`);

const BY_CLASS: [RegExp, Rule][] = [
  [FORMULA_CLASS, formula],
  [GUTTER_CLASS, gutter],
  [SPOKEN_CLASS, (element) => (isSpokenCopy(element) ? 'omitted' : 'apart')],
  [/copy|clipboard/i, copyControl],
  [word('mw-editsection|footnote-back(?:ref)?|reversefootnote'), always('omitted')],
  [word('footnote-(?:ref|reference|anchor)|noteref'), (mark) => (shortText(mark, MOST_RAISED) ? 'note' : undefined)],
  [word('sup|superscript'), raised],
  [word('subscript'), lowered],
  [word('line-through|strikethrough'), always('struck')],
  [word('num|numerator'), inFraction('numerator')],
  [word('den|denominator'), inFraction('denominator')],
];

const BY_STYLE: [RegExp, Rule][] = [
  [/vertical-align:\s*super/i, raised],
  [/vertical-align:\s*sub/i, lowered],
  [/line-through/i, always('struck')],
  [/user-select:\s*none/i, gutter],
  // Code that is pasted from an editor.
  [
    /white-space:\s*pre\s*(?:;|$)/i,
    (box) => (box.tag === 'div' && /monospace/.test(attribute(box, 'style') ?? '') ? 'code' : undefined),
  ],
];

/** A longer style may hold a whole picture. */
const MOST_KEPT_CHARACTERS = 300;

/** Nearly every element fails all the tests, and one search says so. */
function firstOf(rules: [RegExp, Rule][]): (element: ElementNode, value: string) => Notation | undefined {
  const any = new RegExp(rules.map(([{ source }]) => source).join('|'), 'i');
  const fitsAny = perText((value) => any.test(value));
  return (element, value) => {
    if (!(value.length > MOST_KEPT_CHARACTERS ? any.test(value) : fitsAny(value))) return undefined;
    for (const [pattern, rule] of rules) {
      const notation = pattern.test(value) ? rule(element) : undefined;
      if (notation) return notation;
    }
    return undefined;
  };
}

const [byClass, byStyle] = [firstOf(BY_CLASS), firstOf(BY_STYLE)];

export function notationOf(element: ElementNode): Notation | undefined {
  let notation: Notation | undefined;
  for (let i = 0; i < element.attrs.length; i++) {
    const { name, value } = element.attrs[i] as Attribute;
    let named: Notation | undefined;
    if (name === 'class') named = byClass(element, value);
    else if (name === 'style') named = byStyle(element, value);
    else if (name === 'aria-hidden' && value === 'true') named = isShownCopy(element) ? 'omitted' : numbering(element);
    else if (name === 'role' && value === 'doc-noteref') named = 'note';
    else if (name === COMPUTED_ATTRIBUTE && value.includes('l:1')) named = 'struck';
    if (named === 'omitted') return named;
    notation ??= named;
  }
  return BY_TAG.get(element.tag)?.(element) ?? notation;
}

const numbering: Rule = (element) => (element.last === element.order + 1 ? gutter(element) : undefined);

/** What must stand before and after a marked element, so that it does not run into its neighbours. */
export function paddingOf(element: ElementNode, mark: Notation | undefined): [before: string, after: string] {
  if (mark === 'numerator') return [/\d$/.test(textBeside(element, -1)) ? ' ' : '', ''];
  if (mark === 'denominator') return [/[/⁄∕]\s*$/.test(textBeside(element, -1)) ? '' : '/', ''];
  const needed = mark === 'apart' ? HAS_WORD : mark === 'struck' ? /\d/ : undefined;
  if (!needed?.test(shortText(element, MOST_RAISED) ?? '0')) return ['', ''];
  const space = (pattern: RegExp, direction: 1 | -1): string =>
    pattern.test(textBeside(element, direction)) ? ' ' : '';
  return [space(/[^\s([−+-]$/, -1), space(/^[\p{L}\p{N}\p{Sc}]/u, 1)];
}
