import { perPage } from '../derived.js';
import { isBesideSubject } from '../meaning/structured-data.js';
import { pageAround } from '../parse/parse.js';
import { attribute, type ElementNode, type Page, rawText } from '../tree.js';
import { FETCHED_ATTRIBUTE, FETCHED_PREFIX } from './fetched.js';
import { flightValues } from './flight.js';
import { jsonOfScript, textOffsetOf } from './json-script.js';
import { startsAsJson, tryJson } from './read.js';
import { nuxtPayload } from './references.js';
import { literalsIn, type NamedJson } from './scripts.js';
import { buildJsonTree } from './tree.js';
import { childrenOf, stringOf } from './value.js';

const FLIGHT = '__next_f';
const CODE_TYPES = /^(|module|(text|application)\/(x-)?(java|ecma)script)$/;

function valuesOfScript(script: ElementNode): NamedJson[] {
  const type = attribute(script, 'type')?.trim().toLowerCase() ?? '';
  if (CODE_TYPES.test(type)) return literalsIn(rawText(script), textOffsetOf(script));
  if (type.includes('ld+json') && isBesideSubject(script)) return [];
  if (!type.includes('json') && !startsAsJson(rawText(script))) return [];
  const id = attribute(script, 'id');
  const form = attribute(script, FETCHED_ATTRIBUTE);
  const name = (form && FETCHED_PREFIX + form) || (type.includes('ld+json') ? 'JSON-LD' : (id ?? ''));
  const isNuxt =
    id === '__NUXT_DATA__' || attribute(script, 'data-nuxt-data') !== undefined || name.endsWith('_payload.json');
  return jsonOfScript(script).map((value) => ({
    name,
    value: isNuxt && value.kind === 'array' ? nuxtPayload(value) : value,
  }));
}

/** A browser shows an answer that is JSON as the text of one `<pre>`. */
function valuesShown(element: ElementNode): NamedJson[] {
  const isWholePage = element.tag === 'pre' && element.parent?.tag === 'body' && element.index === 0;
  const text = isWholePage ? rawText(element) : '';
  return startsAsJson(text) ? tryJson(text, { offset: element.start }).map((value) => ({ name: '', value })) : [];
}

/** Next.js cuts one stream into chunks anywhere, and pushes each as `[1, "…"]`. */
function withFlightJoined(sources: readonly NamedJson[]): NamedJson[] {
  const chunks = sources.flatMap(({ name, value }) => (name === FLIGHT ? (childrenOf(value)[1] ?? []) : []));
  const rows = flightValues(chunks.map((chunk) => stringOf(chunk) ?? '').join(''), chunks[0]?.at ?? 0);
  return [...sources.filter(({ name }) => name !== FLIGHT), ...rows.map((value) => ({ name: FLIGHT, value }))];
}

/**
 * The JSON of a page, as a page of its own: what its scripts hold, and the answers that it fetched. A page that is JSON
 * gives itself. Nothing else reads the scripts, so a wrapper that never asks for this pays nothing.
 */
export const jsonOf = perPage((page: Page): Page => {
  if (page.isJson) return page;
  const sources = withFlightJoined(
    page.elements.flatMap((element) => (element.tag === 'script' ? valuesOfScript(element) : valuesShown(element))),
  );
  return pageAround(buildJsonTree(sources), { html: page.html, url: page.url, rendered: false, isJson: true });
});
