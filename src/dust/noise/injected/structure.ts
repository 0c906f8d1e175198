import { compareText, distinct, memoised } from '../../../base/collections.js';
import { attribute, classesOf, type ElementNode } from '../../../page/tree.js';
import { disguiseOf } from './disguise.js';

const MOST_NAMES = 4;
/** Numbers and build hashes differ from page to page and from deploy to deploy. */
const VARYING_PART = /[a-z]*\d[a-z\d]*/g;

function stem(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_-]+/gu, '-')
    .replace(VARYING_PART, (part) => (/^[a-z]+\d+$/.test(part) ? part.replace(/\d+/, '*') : '*'));
}

/** The stems of an element's id and classes, written as in CSS. */
export const namesOf = memoised((element: ElementNode): string[] => {
  const id = attribute(element, 'id');
  const classes = distinct(classesOf(element).map((name) => `.${stem(name)}`)).sort(compareText);
  return [...(id ? [`#${stem(id)}`] : []), ...classes].slice(0, MOST_NAMES);
});

/** An element as the rule table knows it: `div#cart.panel:undisplayed`. */
export function signatureOf(element: ElementNode): string {
  const disguise = disguiseOf(element);
  return `${element.tag}${namesOf(element).join('')}${disguise ? `:${disguise}` : ''}`;
}

export function namesInSignature(signature: string): string[] {
  return signature.match(/[#.][^#.:]+/g) ?? [];
}
