import { collapseSpaces } from '../../text/spaces.js';
import { perNode } from '../derived.js';
import { attribute, descendants, type ElementNode, isElement, rawText, siblingElement } from '../tree.js';
import { texOfMathml } from './mathml.js';

export interface Formula {
  tex: string;
  /** Whether it stands on a line of its own. */
  isDisplayed: boolean;
}

/** The boxes of KaTeX, MathJax, Wikipedia and LaTeXML, and what site builders put around TeX or a picture of it. */
export const FORMULA_CLASS =
  /(?:^|\s)(?:katex(?:-display)?|MathJax\w*|mwe-math-[\w-]+|arithmatex|math|(?:la)?tex)(?!\S)/;
const TYPESET_CLASS = /katex|MathJax|mwe-math/;
const DELIMITED = /^\s*(?:\\[([]|\$\$?)(.+?)(?:\\[)\]]|\$\$?)\s*$/s;
const DISPLAY_SIGN = /katex-display|_Display|-display\b|-block\b|\bdisplay\b/;
/** A preview, a drawing and the source. */
const MOST_MATHJAX_SIBLINGS = 2;

const classOf = (element: ElementNode): string => attribute(element, 'class') ?? '';
export const isTexScript = (element: ElementNode): boolean =>
  element.tag === 'script' && /^math\/(tex|asciimath)/.test(attribute(element, 'type') ?? '');

function sourceIn(element: ElementNode): string | undefined {
  if (element.tag === 'script') return isTexScript(element) ? rawText(element) : undefined;
  if (element.tag === 'img') return attribute(element, 'alt');
  const isTypeset = element.tag === 'math' || element.tag === 'mjx-container' || TYPESET_CLASS.test(classOf(element));
  if (!isTypeset) return element.last === element.order + 1 ? DELIMITED.exec(rawText(element))?.[1] : undefined;
  const parts = [element, ...descendants(element).filter(isElement)];
  const named = (tag: string): ElementNode | undefined => parts.find((part) => part.tag === tag);
  const annotation = parts.find((part) => part.tag === 'annotation' && /tex/i.test(attribute(part, 'encoding') ?? ''));
  if (annotation) return rawText(annotation);
  const [math, picture] = [named('math'), named('img')];
  if (math) return attribute(math, 'alttext') || texOfMathml(math);
  if (element.tag === 'mjx-container') return texOfMathml(element);
  return picture && attribute(picture, 'alt');
}

/** The one formula behind an element that holds it for the eye, for screen readers and as source. */
export const formulaOf = perNode((element: ElementNode): Formula | null => {
  // A comment would take the rest of the formula once its lines are joined.
  const source = collapseSpaces(sourceIn(element)?.replace(/(?<![\\\d])%.*\n/g, '') ?? '');
  const tex = source.replace(/^\{\\(?:display|text)style (.*)\}$/, '$1').trim();
  const signs = `${classOf(element)} ${attribute(element, 'type')}`;
  const isDisplayed = DISPLAY_SIGN.test(signs) || /^(block|true)$/.test(attribute(element, 'display') ?? '');
  return tex ? { tex, isDisplayed } : null;
});

/** MathJax 2 leaves the source in a script, after a preview and a drawing of it. */
export function isCopyOfFormula(element: ElementNode): boolean {
  let next: ElementNode | undefined = element;
  for (let step = 0; step < MOST_MATHJAX_SIBLINGS && next && classOf(next).includes('MathJax'); step++) {
    const isPreview: boolean = classOf(next).includes('MathJax_Preview');
    next = siblingElement(next, 1);
    if (next && (isTexScript(next) ? formulaOf(next) : isPreview && classOf(next).includes('MathJax'))) return true;
  }
  return false;
}
