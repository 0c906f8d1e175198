import { at } from '../../base/collections.js';
import { tagSet } from '../tags.js';
import {
  attribute,
  childElements,
  closest,
  descendants,
  type ElementNode,
  type PageNode,
  rawText,
  siblingElement,
} from '../tree.js';

export const PREFORMATTED_TAGS = tagSet('listing plaintext pre xmp');
/** What highlighters call a line's number, or the column of them. */
export const GUTTER_CLASS =
  /line-?_?n(?:o|um|br)|gutter|blob-num|hljs-ln-n|crayon-nums|(?:^|\s)(?:ln[tr]?|select-none)(?!\S)/i;
const CODE_CLASS = /(?:^|\s)(?:code|(?:blob|cm|code|CodeMirror|crayon|hljs|rouge)-\S+)(?!\S)/;
const LINE_CLASS = /(?:^|[\s_-])line(?!\S)/;
const LINE_NUMBERS = /^[\s\d.:|]*$/;
/** From a table down to its first cell, and from a cell down to its code. */
const NEAR_NODES = 8;

const classOf = (element: ElementNode): string => attribute(element, 'class') ?? '';

function nearStart({ page, order, last }: ElementNode): PageNode[] {
  return page.nodes.slice(order, Math.min(last, order + NEAR_NODES) + 1);
}

const isPre = ({ tag }: PageNode): boolean => tag === 'pre';

export function holdsCode(element: ElementNode | undefined): boolean {
  return element !== undefined && (CODE_CLASS.test(classOf(element)) || nearStart(element).some(isPre));
}

export function isInCode({ parent }: ElementNode): boolean {
  return parent !== undefined && closest(parent, ({ tag }) => tag === 'pre' || tag === 'code') !== undefined;
}

/** Whether an element that is marked like a gutter is one. The numbers of a poem's or an invoice's lines are content. */
export function isGutter(element: ElementNode): boolean {
  const isByCode = holdsCode(siblingElement(element, 1)) || (element.tag !== 'code' && isInCode(element));
  // Prism puts its class on the code itself, which may be a number. Only in a table is a gutter preformatted too.
  const isInTable = [element, element.parent, element.parent?.parent].some((box) => box?.tag === 'td');
  if (!isInTable && nearStart(element).some(isPre)) return false;
  // A row of code has two cells, and that of a difference a third for the other file's number.
  const isWide = element.tag === 'td' && element.parent !== undefined && childElements(element.parent).length > 2;
  return isByCode && (!isWide || classOf(element).includes('blob-num')) && LINE_NUMBERS.test(rawText(element));
}

/** A cell of line numbers: named so, or preformatted like the code beside it. */
export function isGutterCell(cell: ElementNode): boolean {
  const next = siblingElement(cell, 1);
  if (!next || !holdsCode(next)) return false;
  if (GUTTER_CLASS.test(classOf(cell))) return isGutter(cell);
  return nearStart(cell).some(isPre) && /^\s*\d+\s*\n\s*\d[\s\d]*$/.test(rawText(cell));
}

/** Highlighters lay code out as a table, with its line numbers in the first column. */
export function isCodeTable(table: ElementNode): boolean {
  const cell = nearStart(table).find(({ tag }) => tag === 'td');
  return cell !== undefined && !cell.isText && isGutterCell(cell);
}

interface Reader {
  /** What stands for a node and all that it holds, or nothing if it is to be entered. */
  textFor(node: PageNode): string | undefined;
  isBlock(element: ElementNode): boolean;
}

/** The text of a subtree with its line breaks and indentation. */
export function linesOf(root: ElementNode, { textFor, isBlock }: Reader): string {
  const pieces: string[] = [];
  const open: { last: number; from: number; isLine: boolean }[] = [];
  const endLine = (): void => {
    if (pieces.length && !pieces.at(-1)?.endsWith('\n')) pieces.push('\n');
  };
  const isBox = (node: PageNode | undefined): boolean => !!node && !node.isText && node.tag !== 'br' && isBlock(node);
  const isBetweenBoxes = ({ parent, index }: PageNode): boolean => {
    const beside = [parent?.children[index - 1], parent?.children[index + 1]].filter(Boolean);
    return beside.length > 0 && beside.every(isBox);
  };
  // Without any break, it is a style sheet that gives each line's element a line.
  const hasBreaks = descendants(root).some((node) => (node.isText ? node.data.includes('\n') : node.tag === 'br'));
  for (let order = root.order + 1; order <= root.last; order++) {
    const node = at(root.page.nodes, order);
    const text = textFor(node);
    if (text !== undefined) {
      if (text && (text.trim() || !isBetweenBoxes(node))) pieces.push(text);
      order = node.last;
    } else if (node.tag === 'br') {
      pieces.push('\n');
    } else if (!node.isText) {
      const isLine = node.tag === 'tr' || LINE_CLASS.test(classOf(node));
      if (isBlock(node) || (isLine && !hasBreaks && !open.at(-1)?.isLine)) {
        endLine();
        open.push({ last: node.last, from: pieces.length, isLine });
      }
    }
    for (let box = open.at(-1); box && box.last <= order; box = open.at(-1)) {
      if (box.isLine && box.from === pieces.length) pieces.push('\n');
      endLine();
      open.pop();
    }
  }
  const lines = pieces.join('').replaceAll('\u00a0', ' ');
  return lines
    .replace(/[\u00ad\u200b]/g, '')
    .replace(/^\s*\n/, '')
    .trimEnd();
}
