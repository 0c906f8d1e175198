import { distinct } from '../../base/collections.js';
import { perPage } from '../derived.js';
import { headerLength } from '../parse/snapshot-header.js';
import { attribute, type ElementNode, type Page } from '../tree.js';
import { mediaApplies } from './conditions.js';
import { indexOf, matchingRules } from './rule-index.js';
import { formatSheet, importsIn } from './style-rules.js';

// What a page's linked style sheets say of visibility is kept in a comment after its markup, so it goes wherever the
// page goes: into a snapshot, a report or another thread.

const START = '<!-- wrapwright linked styles ';
const END = ' end of linked styles -->\n';

/** CSS by the sheet's address as the page writes it. `null` is a sheet that the site failed to send. */
export type LinkedSheets = Record<string, string | null>;

/** The CSS of a `<style>` element that applies. */
export function ownCssOf(element: ElementNode): string | undefined {
  const text = element.tag === 'style' ? element.children[0] : undefined;
  if (!text?.isText || !/^(text\/css)?$/i.test(attribute(element, 'type') ?? '')) return undefined;
  return mediaApplies(attribute(element, 'media') ?? '') ? text.data : undefined;
}

/** The address of the sheet that a `<link>` applies. */
export function linkedAddressOf(element: ElementNode): string | undefined {
  if (element.tag !== 'link' || attribute(element, 'disabled') !== undefined) return undefined;
  // Sites load a sheet without blocking as a preload or for print, and switch it on when it has come.
  const onLoad = attribute(element, 'onload') ?? '';
  if (!/^(?!.*alternate).*stylesheet/is.test(`${attribute(element, 'rel')} ${onLoad}`)) return undefined;
  return /\bmedia\b/.test(onLoad) || mediaApplies(attribute(element, 'media') ?? '')
    ? attribute(element, 'href')
    : undefined;
}

/** The addresses of the sheets that the page links or imports, as it writes them. */
export function sheetAddressesOn(page: Page): string[] {
  const named = page.elements
    .filter(({ tag }) => tag === 'link' || tag === 'style')
    .flatMap((element) => linkedAddressOf(element) ?? importsIn(ownCssOf(element) ?? '').map(({ address }) => address));
  return distinct(named).filter((address) => address.trim());
}

/** Sites hide parts by these marks until their first script has run, which takes the marks away. */
const UNTIL_SCRIPTS_RUN = /\[(?:v|(?:data-|x-)?ng)-cloak\]|\.(?:(?:x-)?ng-cloak|no-?js)(?![\w-])/g;

/** A linked sheet as it applies once the page has loaded. What `x-show` governs usually stays hidden. */
export function asAfterLoading(css: string): string {
  return css.replace(UNTIL_SCRIPTS_RUN, ':not(*)').replaceAll('[x-cloak]', '[x-cloak][x-show]');
}

function comment(sheets: LinkedSheets): string {
  return (
    START +
    JSON.stringify(sheets, null, 1).replace(/<|(?<=--!?)>/g, (mark) => (mark === '<' ? '\\u003c' : '\\u003e')) +
    END
  );
}

/** The page's markup grows at its end, so its tree stands. Call it before asking what the page shows. */
export function keepLinkedSheets(page: Page, sheets: LinkedSheets): void {
  if (Object.keys(sheets).length) Object.assign(page, { html: page.html + comment(sheets) });
}

function commentIn(html: string): { start: number; end: number } | undefined {
  const start = html.endsWith(END) || headerLength(html) ? html.lastIndexOf(START) : -1;
  const end = start < 0 ? -1 : html.indexOf(END.trimEnd(), start);
  return end < 0 ? undefined : { start, end };
}

export const linkedSheetsOf = perPage(({ html }: Page): ReadonlyMap<string, string | null> => {
  const found = commentIn(html);
  try {
    const entries = found ? Object.entries(JSON.parse(html.slice(found.start + START.length, found.end))) : [];
    return new Map(entries.map(([address, css]) => [address, typeof css === 'string' ? css : null]));
  } catch {
    return new Map([['the comment at the end of this page', null]]);
  }
});

/** The page's markup with only those linked rules that match one of its elements. */
export function withRulesInUse(html: string, parse: (html: string) => Page): string {
  const found = commentIn(html);
  if (!found) return html;
  const page = parse(html);
  const inUse = (css: string): string => {
    const index = indexOf(css);
    const used = new Set(page.elements.flatMap((element) => matchingRules(index, element).map(({ rule }) => rule)));
    return formatSheet({ ...index.sheet, rules: index.sheet.rules.filter((rule) => used.has(rule)) });
  };
  const sheets = [...linkedSheetsOf(page)]
    .map(([address, css]) => [address, css && inUse(css)])
    .filter(([, css]) => css !== '');
  const after = html.slice(found.end + END.trimEnd().length).trimStart();
  return html.slice(0, found.start) + after + (sheets.length ? comment(Object.fromEntries(sheets)) : '');
}
