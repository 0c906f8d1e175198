import { quote } from '../base/wording.js';
import type { ValueProblem } from './value-types.js';

const CUT_OR_KEEP = 'Cut the value out with `match`, or use `type: text`.';

export function badValue(text: string, fault: string, next = CUT_OR_KEEP): { problem: ValueProblem } {
  return { problem: { code: 'bad-value', message: `${quote(text)} ${fault}. ${next}` } };
}

export function ambiguousValue(text: string, doubt: string, next = CUT_OR_KEEP): { problem: ValueProblem } {
  return { problem: { code: 'ambiguous-value', message: `${quote(text)} ${doubt}. ${next}` } };
}
