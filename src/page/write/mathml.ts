import { collapseSpaces } from '../../text/spaces.js';
import { tagSet } from '../tags.js';
import { attribute, childElements, descendants, type ElementNode, type PageNode, rawText } from '../tree.js';

const TOKENS = tagSet('mi mn mo ms mtext');
const UNSHOWN = tagSet('annotation annotation-xml mphantom');
/** Function application, and the unwritten times, comma and plus. */
const INVISIBLE_OPERATORS = /[\u2061-\u2064]/g;
/** No real formula is deeper, and the translation recurses. */
const MOST_DEPTH = 100;

const group = (tex = ''): string => (tex.length === 1 ? tex : `{${tex}}`);

/** How each layout of MathML is written, from its parts. Any other is a row. */
const LAYOUTS = new Map<string, (parts: string[], element: ElementNode) => string>(
  Object.entries({
    msup: ([base = '', above]) => `${base}^${group(above)}`,
    msub: ([base = '', below]) => `${base}_${group(below)}`,
    msubsup: ([base = '', below, above]) => `${base}_${group(below)}^${group(above)}`,
    mover: ([base = '', above = '']) => `\\overset{${above}}{${base}}`,
    munder: ([base = '', below]) => `${base}_${group(below)}`,
    munderover: ([base = '', below, above]) => `${base}_${group(below)}^${group(above)}`,
    mmultiscripts: scripted,
    mfrac: ([above = '', below = ''], element) =>
      /^0\D*$/.test(attribute(element, 'linethickness') ?? '')
        ? `{${above} \\atop ${below}}`
        : `\\frac{${above}}{${below}}`,
    msqrt: (parts) => `\\sqrt{${row(parts)}}`,
    mroot: ([base = '', index = '']) => `\\sqrt[${index}]{${base}}`,
    mfenced: (parts, element) =>
      (attribute(element, 'open') ?? '(') +
      parts.join(attribute(element, 'separators')?.trim().slice(0, 1) ?? ',') +
      (attribute(element, 'close') ?? ')'),
    mtable: (rows) => `\\begin{matrix}${rows.join(' \\\\ ')}\\end{matrix}`,
    mtr: (cells) => cells.join(' & '),
    mspace: () => ' ',
  } satisfies Record<string, (parts: string[], element: ElementNode) => string>),
);

function scripted([base = '', ...scripts]: string[], element: ElementNode): string {
  const split = childElements(element).findIndex(({ tag }) => tag === 'mprescripts') - 1;
  const pairs = (parts: string[]): string => parts.map((tex, i) => tex && (i % 2 ? '^' : '_') + group(tex)).join('');
  return split < 0
    ? base + pairs(scripts)
    : `{}${pairs(scripts.slice(split + 1))}${base}${pairs(scripts.slice(0, split))}`;
}

/** Two numbers in a row must not read as one. */
function row(parts: readonly string[]): string {
  return parts.map((tex, i) => (/^\d/.test(tex) && /\d/.test(parts[i - 1]?.at(-1) ?? '') ? ` ${tex}` : tex)).join('');
}

/** MathJax 3 draws each MathML element as `<mjx-…>` or as a group in SVG. */
function kindOf(element: ElementNode): string {
  return attribute(element, 'data-mml-node') ?? element.tag.replace(/^mjx-/, '');
}

/** A drawn letter has no text, and only its code point says what it is. */
function lettersOf(node: PageNode): string {
  if (node.isText) return node.data;
  const code = attribute(node, 'data-c') ?? /mjx-c([\dA-F]+)\b/.exec(attribute(node, 'class') ?? '')?.[1] ?? '';
  const isDrawn = !node.children.length && /^1?[\dA-F]{1,4}$/.test(code);
  return isDrawn
    ? String.fromCodePoint(Number.parseInt(code, 16)).replace(/\p{L}/u, (one) => one.normalize('NFKC'))
    : '';
}

/** The parts of a layout, without the boxes and signs that a drawing adds. */
function partsOf(element: ElementNode, depth: number): ElementNode[] {
  return childElements(element).flatMap((child) => {
    const isBox = /^(mjx-(?!m|texatom)|(g|svg|rect|defs)$)/.test(child.tag) && !attribute(child, 'data-mml-node');
    return isBox && depth < MOST_DEPTH ? partsOf(child, depth + 1) : child;
  });
}

/** MathML, or MathJax's drawing of it, as TeX. */
export function texOfMathml(element: ElementNode, depth = 0): string {
  const kind = kindOf(element);
  if (UNSHOWN.has(kind)) return '';
  if (depth >= MOST_DEPTH) return rawText(element);
  const layout = LAYOUTS.get(kind);
  if (TOKENS.has(kind) || (!layout && element.children.every(({ isText }) => isText))) {
    const letters = collapseSpaces(descendants(element).map(lettersOf).join('').replace(INVISIBLE_OPERATORS, ' '));
    const tex = letters.replace(/[{}%#&_$]/g, '\\$&');
    if (kind === 'mtext') return tex && `\\text{ ${tex} }`;
    return kind === 'mi' && tex.length > 2 ? ` ${tex} ` : tex;
  }
  let parts = partsOf(element, depth).map((part) => texOfMathml(part, depth + 1));
  if (kind !== element.tag) parts = inMathmlOrder(kind, parts, element.tag !== 'g');
  return layout ? layout(parts, element) : row(parts);
}

/** A drawing holds the root sign too, and has its parts in the order in which they are drawn. */
function inMathmlOrder(kind: string, drawn: string[], isHtml: boolean): string[] {
  const parts = kind === 'msqrt' || kind === 'mroot' ? drawn.filter((tex) => tex !== '√') : drawn;
  const [first = '', second = '', third = ''] = parts;
  if (kind === 'msubsup') return [first, third, second];
  if (isHtml && kind === 'munderover') return [second, third, first];
  return isHtml && (kind === 'mroot' || kind === 'mover') ? [second, first] : parts;
}
