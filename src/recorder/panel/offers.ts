import { count, quote } from '../../base/wording.js';
import { textOf } from '../../page/text.js';
import { attribute } from '../../page/tree.js';
import { type Content, type Html, html } from '../../report/html.js';
import { listsOffered, type OfferedList } from '../editing/lists.js';
import { linkOffered, pagingOffered } from '../editing/paging.js';
import type { Preview } from '../view/preview.js';
import { button } from './controls.js';

function offer(title: string, details: readonly string[], name: string, value = ''): Html {
  const content = html`<b>${title}</b>${details.map((line) => html`<span>${line}</span>`)}`;
  return button(content, name, value, html`class="offer" aria-label="${title}"`);
}

function listOffer({ proposal: { cells, fields = [] } }: OfferedList, index: number): Html {
  const sample = fields.flatMap((field) => (field.attribute ? [] : (field.cells[0]?.[0]?.text ?? [])));
  const details = [fields.map((field) => field.name).join(', '), sample.join(' · ')];
  return offer(`Take ${count(cells.length, 'record')}`, details, 'take-list', String(index));
}

/** What one click can add to the wrapper: a whole list, its paging, or the pages behind its links. */
export function offersView(preview: Preview): Content {
  const [paging, link] = [pagingOffered(preview), linkOffered(preview)];
  const label = paging && (textOf(paging.element) || attribute(paging.element, 'aria-label'));
  return [
    listsOffered(preview).map(listOffer),
    paging && offer('Next page', [`Go on with ${label ? quote(label, 30) : 'its arrow'}`], 'next-offered'),
    link && offer('Follow', [`Open ${link.path}`], 'follow-offered'),
  ];
}
