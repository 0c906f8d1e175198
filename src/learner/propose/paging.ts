import { xpathOf } from '../../page/markup.js';
import { isGenerated, isState } from '../../page/meaning/names.js';
import { ARIA_CURRENT, type Pager } from '../../page/meaning/pagers.js';
import type { PagingControl } from '../../page/meaning/paging.js';
import { textOf } from '../../page/text.js';
import { attribute, classesOf, closest, type ElementNode } from '../../page/tree.js';
import { compileXPath } from '../../page/xpath/compile.js';
import type { Step } from '../../wrapper/access/access.js';
import type { PatternDefinition } from '../../wrapper/format.js';
import { shortSelector } from '../explain/selectors.js';

const isPlainName = (name: string): boolean => /^[a-z][\w-]*$/i.test(name) && !isGenerated(name);
const hasClass = (name: string): string => `contains(concat(' ', @class, ' '), ' ${name} ')`;

function pathTo(box: ElementNode): string {
  const nameOf = (element: ElementNode): string | undefined => {
    const [id = '', name] = [
      attribute(element, 'id'),
      classesOf(element).find((one) => isPlainName(one) && !isState(one)),
    ];
    return isPlainName(id) ? `@id='${id}'` : name && hasClass(name);
  };
  const named = closest(box, (element) => element.tag !== 'body' && Boolean(nameOf(element)));
  return named ? `//${named.tag}[${nameOf(named)}]` : xpathOf(box);
}

/** No example can say "the number after this page's", as it is another link on every page. A rule can. */
function ruleFor({ box, mark }: Pager): string {
  const own = mark
    ? `ancestor::*[position() < 4][${mark === ARIA_CURRENT ? `@${mark}` : hasClass(mark)}]`
    : 'not(ancestor::a[@href])';
  const number = (text: string): string => `number(translate(${text}, '[]()|,.\u00a0', ''))`;
  const path = pathTo(box);
  return `${path}//a[${number('.')} = ${number(`${path}//text()[${number('.')} > 0][${own}]`)} + 1]`;
}

/** The pattern that reads the link to the next page. */
export function nextPatternOf({ element, pager }: PagingControl, snapshot: string): PatternDefinition {
  if (element.page.isJson) return { type: 'url', examples: [{ page: snapshot, value: textOf(element) }] };
  const xpath = pager && ruleFor(pager);
  if (xpath && compileXPath(xpath)(element.page.root).includes(element)) return { attribute: 'href', rule: { xpath } };
  return { attribute: 'href', examples: [{ page: snapshot, select: shortSelector(element) }] };
}

/** The step that presses a Next or "Load more" button until the list is whole. */
export function stepOf({ element }: PagingControl): Step {
  const name = attribute(element, 'aria-label') ?? textOf(element);
  const isLink = element.tag === 'a' && attribute(element, 'href') !== undefined;
  const role = attribute(element, 'role') ?? (isLink ? 'link' : element.tag === 'button' && 'button');
  // A label such as "Show 20 more" changes as the list grows.
  const isSteady = /^[\p{L}\p{M} ]+$/u.test(name) && (role === 'link' || role === 'button');
  return { click: isSteady ? `getByRole('${role}', { name: '${name}' })` : shortSelector(element), until: 'gone' };
}
