import { perPage } from '../../../page/derived.js';
import { nameWords } from '../../../page/meaning/names.js';
import { neighbourText, wordedTexts } from '../../../page/meaning/neighbours.js';
import { metaOf } from '../../../page/meaning/structured-data.js';
import { spanOf } from '../../../page/span.js';
import type { Page, TextNode } from '../../../page/tree.js';
import { canonicalAddressOf } from '../../../page/urls.js';
import { isHidden } from '../../../page/visibility.js';
import type { Cell } from '../../../structure/columns.js';
import { isDate } from '../../../text/dates.js';
import { phraseIn } from '../../../text/phrases.js';
import { collapseSpaces } from '../../../text/spaces.js';
import type { Option } from '../choice.js';
import { placeSigns, statedAt } from './surroundings.js';

const LONGEST_LINE = 60;
const STATED_CODE = /^(?!.*(related|similar|review))[^.]+\.(offers\.)?(sku|productid|mpn)$|retailer_item_id>$/i;
/** A code at the end of a text, and the words before it. */
const CODE = /^(.*?)[\s:#：]*(?<![A-Za-z\d])((?=[\w./-]*\d)[A-Za-z\d][\w./-]{2,28}[A-Za-z\d])[\s)\]|,.]*$/;

function ownAddressOf(page: Page): string {
  return [page.url, canonicalAddressOf(page), metaOf(page, 'og:url')].join(' ').toLowerCase();
}

function codeIn(text: TextNode): { cell: Cell; label: string } | undefined {
  const line = text.data.length < 400 && /\d/.test(text.data) ? collapseSpaces(text.data) : '';
  const [, before, code] = (line.length <= LONGEST_LINE && CODE.exec(line)) || [];
  if (!code || isDate(code) || isHidden(text)) return undefined;
  const label = before || collapseSpaces(neighbourText(text, spanOf(text.page.root), -1)?.data ?? '');
  return { cell: { ...spanOf(text), text: code }, label: label.length < LONGEST_LINE ? label : '' };
}

/** The codes that the page shows or states, with what speaks for each being the shop's own for this product. */
export const skuOptions = perPage((page: Page): Option<Cell>[] => {
  const address = ownAddressOf(page);
  const stated = statedAt(page, STATED_CODE).filter(({ isFirst, text }) => isFirst && text.length < LONGEST_LINE);
  const codeSigns = (code: string): Record<string, boolean> => ({
    inAddress: code.length > 4 && address.includes(code.toLowerCase()),
    statedAsSku: stated.some(({ key, text }) => text === code && /sku$/i.test(key)),
    stated: stated.some(({ text }) => text === code),
  });
  const shown = wordedTexts(page).flatMap((text): Option<Cell>[] => {
    const { cell, label = '' } = codeIn(text) ?? {};
    if (!cell) return [];
    const own = {
      labelled: Boolean(phraseIn(label, 'sku')),
      named: [text.parent, text.parent.parent ?? text.parent]
        .flatMap(nameWords)
        .some((word) => /^(sku|ref|reference|code)$/.test(word)),
      ...codeSigns(cell.text),
    };
    const signs = { shown: true, afterColon: /[:：]/.test(label + text.data), ...own };
    return Object.values(own).includes(true) ? [{ option: cell, signs: { ...signs, ...placeSigns(text) } }] : [];
  });
  const unseen = stated.filter(({ text }) => !shown.some(({ option }) => option.text === text));
  return [
    ...shown,
    ...unseen.map((option) => ({
      option,
      signs: { onlyStated: true, ofOffer: /offer/i.test(option.key), ...codeSigns(option.text) },
    })),
  ];
});
