import { type ElementNode, rawText } from '../tree.js';
import { formulaOf } from './formula.js';
import { type Notation, notationOf } from './notation.js';

const ON_THE_LINE = '0123456789+-−–=(),';
const SHIFTED = {
  raised: { letters: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾,', sign: '^' },
  lowered: { letters: '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎,', sign: '_' },
};

function shifted(text: string, { letters, sign }: (typeof SHIFTED)['raised']): string {
  const moved = [...text].map((character) => letters[ON_THE_LINE.indexOf(character)]);
  if (moved.every(Boolean)) return moved.join('');
  return sign + (moved.length === 1 ? text : `(${text})`);
}

function spelled(text: string, mark: Notation | undefined): string {
  if (mark === 'raised' && text === 'TM') return '™';
  if (mark === 'raised' || mark === 'lowered') return shifted(text, SHIFTED[mark]);
  if (mark === 'note') return /^[\p{L}\p{N}]/u.test(text) ? `[${text}]` : text;
  return mark === 'struck' ? `~~${text.replaceAll('~~', '')}~~` : text;
}

/** A marked text in plain characters: `10⁹`, `H₂O`, `e^(ix)`, `[1]` for a footnote, and `~~20~~` for what is struck out. */
export function inPlainText(text: string, mark: Notation | undefined): string {
  const core = text.trim();
  return core ? text.replace(core, () => spelled(core, mark)) : text;
}

/** What stands for an element in code, with all that it holds, if it is not read as it is. */
export function inCode(element: ElementNode): string | undefined {
  const notation = notationOf(element);
  if (notation === 'omitted' || notation === 'reading') return '';
  if (notation === 'formula') return formulaOf(element)?.tex;
  return notation === 'raised' || notation === 'lowered' ? inPlainText(rawText(element), notation) : undefined;
}
