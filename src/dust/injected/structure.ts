import { compareText, distinct } from '../../base/collections.js';
import { perNode } from '../../page/derived.js';
import { attribute, classesOf, type ElementNode } from '../../page/tree.js';
import { disguiseOf } from './disguise.js';
import { domainOf } from './resources.js';

const MOST_NAMES = 4;
const LONGEST_NAME = 80;
/** Numbers and build hashes differ from page to page and from deploy to deploy. */
const VARYING_PART = /[a-z]*\d[a-z\d]*/g;

function stem(name: string): string {
  return name
    .slice(0, LONGEST_NAME)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_-]+/gu, '-')
    .replace(VARYING_PART, (part) => (/^[a-z]+\d+$/.test(part) ? part.replace(/\d+/, '*') : '*'));
}

const stemsOf = perNode((element: ElementNode): string[] => {
  const id = attribute(element, 'id');
  const classes = distinct(classesOf(element).map((name) => `.${stem(name)}`)).sort(compareText);
  return [...(id ? [`#${stem(id)}`] : []), ...classes].slice(0, MOST_NAMES);
});

/** The stems of an element's id and classes, written as in CSS. */
export function namesOf(element: ElementNode): string[] {
  return attribute(element, 'class') || attribute(element, 'id') ? stemsOf(element) : [];
}

/** An element as the rule table knows it: `div#cart.panel:undisplayed`, or `a:outbound` for a link to another site. */
export function signatureOf(element: ElementNode, own: ReadonlySet<string>): string {
  const target = element.tag === 'a' ? domainOf(attribute(element, 'href') ?? '') : undefined;
  const traits = [disguiseOf(element), target && !own.has(target) && 'outbound'].filter(Boolean);
  return [element.tag + namesOf(element).join(''), ...traits].join(':');
}

export function namesInSignature(signature: string): string[] {
  return signature.match(/[#.][^#.:]+/g) ?? [];
}
