import { itemLabel } from './list-numbers.js';
import { inPlainText } from './marks.js';
import { element, isSafeBlock, type SafeElement, type SafeNode, text } from './safe-node.js';

/** Two of these in a row would run their marks together. */
const STYLE_TAGS = new Map(Object.entries({ b: '**', strong: '**', i: '*', em: '*', del: '~', s: '~', code: '`' }));

const lettersOf = (node: SafeNode): string =>
  node.type === 'text' ? node.value : node.children.map(lettersOf).join('');

/** Puts what Markdown has no form for into forms that it has. */
export function forMarkdown(nodes: readonly SafeNode[]): SafeNode[] {
  const written: SafeNode[] = [];
  for (const node of nodes.flatMap(rewritten)) {
    const last = written.at(-1);
    const style = STYLE_TAGS.get(node.tagName ?? '');
    if (style && node.type === 'element' && last?.type === 'element' && STYLE_TAGS.get(last.tagName) === style)
      last.children.push(...node.children);
    else written.push(node);
  }
  return written;
}

function rewritten(source: SafeNode): SafeNode | SafeNode[] {
  if (source.type === 'text') return source;
  const node = { ...source, children: forMarkdown(source.children) };
  const { tagName, notation, children } = node;
  if (notation === 'reading') return [];
  if (notation === 'formula') return [text('$'), node, text('$')];
  if (notation === 'note') return asNote(node);
  if (notation === 'raised' || notation === 'lowered') return text(inPlainText(lettersOf(node), notation));
  if (tagName === 'td' || tagName === 'th') return { ...node, children: onOneLine(children) };
  if (tagName === 'ol' && !countsPlainly(node)) return element('ul', labelled(node));
  if (tagName !== 'table') return node;
  const captions = children.flatMap((child) => (child.tagName === 'caption' ? element('div', child.children) : []));
  return [...captions, node];
}

function asNote(node: SafeNode): SafeNode {
  return node.type === 'text'
    ? text(inPlainText(node.value, 'note'))
    : { ...node, children: node.children.map(asNote) };
}

/** Markdown counts in digits, upwards and without gaps. */
function countsPlainly({ properties: { type, start = 1 }, children }: SafeElement): boolean {
  const jumps = children.some((item) => item.type === 'element' && item.properties.value !== undefined);
  return !type && !jumps && Number(start) >= 0;
}

/** The items, each with its number as text. */
function labelled({ properties: { type, start = 1 }, children }: SafeElement): SafeNode[] {
  let number = Number(start) - 1;
  return children.map((item) => {
    if (item.tagName !== 'li') return item;
    number = Number(item.properties.value ?? number + 1);
    const label = text(`${itemLabel(number, type?.toString())} `);
    const [first, ...rest] = item.children;
    const start = first?.tagName === 'p' ? [element('p', [label, ...first.children])] : [label, first ?? text('')];
    return element('li', [...start, ...rest]);
  });
}

/** A cell cannot hold blocks or breaks. A semicolon parts items and lines, and a space parts sentences. */
function onOneLine(nodes: readonly SafeNode[]): SafeNode[] {
  const line: SafeNode[] = [];
  let isAtBreak = false;
  for (const node of nodes) {
    const parts = partsOf(node);
    isAtBreak ||= isSafeBlock(node);
    const last = line.at(-1);
    if (isAtBreak && last && parts.length) line.push(text(separatorAfter(lettersOf(last))));
    isAtBreak = isSafeBlock(node) || (isAtBreak && !parts.length);
    for (const part of parts) line.push(part);
  }
  return line;
}

function partsOf(node: SafeNode): SafeNode[] {
  if (node.type === 'text') return [node];
  const children = onOneLine(node.tagName === 'ol' ? labelled(node) : node.children);
  return isSafeBlock(node) ? children : [{ ...node, children }];
}

/** What parts two blocks of one cell. */
export function separatorAfter(before: string): string {
  return /[.,:;!?。]$/.test(before.trimEnd().slice(-1)) || !before.trim() ? ' ' : '; ';
}
