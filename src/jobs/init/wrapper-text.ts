import { Document, isScalar, type YAMLMap } from 'yaml';
import { UsageError } from '../../base/problem.js';
import { closestWord, quote } from '../../base/wording.js';
import { occurrencesOf } from '../../filter/search/text-index.js';
import { jsonOf } from '../../page/json/embedded.js';
import type { Page } from '../../page/tree.js';
import { absoluteUrl, isUrlAttribute } from '../../page/urls.js';
import { textKey } from '../../text/spaces.js';
import { VALUE_TYPES, type ValueType } from '../../text/value-types.js';
import type { Step } from '../../wrapper/access/access.js';
import { addExample, patternIn, stringifyWrapper } from '../../wrapper/edit.js';
import { PATTERN_NAME, type PatternDefinition, WRAPPER_VERSION } from '../../wrapper/format.js';
import { allPatterns } from '../../wrapper/patterns.js';

/** A pattern and the values that were pasted for it. */
export interface Field {
  path: string;
  type: ValueType | undefined;
  /** Whether one record may hold several values. */
  isList: boolean;
  values: string[];
}

/** What a new wrapper holds: pasted values, and what was proposed. */
export interface Contents {
  fields?: readonly Field[];
  patterns?: Record<string, PatternDefinition>;
  each?: Step[] | undefined;
  /** As in `crawl.follow`. */
  follow?: Record<string, string>;
}

interface FirstWrapper extends Contents {
  page: Page;
  /** The page's name as a snapshot. */
  snapshot: string;
  url: string | undefined;
  /** The path of the JSON Schema from the wrapper's folder. */
  schema: string;
}

const KEY_NOTES: Record<string, string> = {
  url: ' What `check` and `crawl` visit.',
  render: ' Pages are read in Chromium. Without this they are read by plain HTTP, which is faster.',
  each: ' What to do on every page before it is read.',
  patterns: ' What to extract. After a change here, run `wrapwright learn` on this folder.',
  crawl: ' The links that `crawl` follows, and the wrapper that reads the page behind each.',
};

function badExample(message: string, next: string): UsageError {
  return new UsageError({ code: 'bad-example', message, next });
}

function fieldOf(name: string, values: string[]): Field {
  const [written = '', typed] = name.split(/:(.*)/s).map((part) => part.trim());
  const path = written.replace(/\[\](?=\.|$)/g, '');
  if (!path.split('.').every((step) => PATTERN_NAME.test(step))) {
    const next =
      'Use letters, digits, spaces, _ and -, with a dot between a record and its field, and [] after a list.';
    throw badExample(`${quote(path)} cannot be the name of a pattern.`, next);
  }
  const type = VALUE_TYPES.find((known) => known === typed);
  if (typed !== undefined && !type) {
    const meant = closestWord(typed, VALUE_TYPES);
    const next = meant ? `Did you mean "${meant}"?` : `Choose from: ${VALUE_TYPES.join(', ')}.`;
    throw badExample(`${path}: ${quote(typed)} is not a type.`, next);
  }
  if (!values.length || !values.every(textKey)) {
    const next = "Paste it from the page. A shell drops text after a $ unless it is in single quotes: 'price=$5'.";
    throw badExample(`${path}: a value is missing.`, next);
  }
  return { path, type, isList: written.endsWith('[]'), values };
}

/** Reads names such as `title`, `product.price:money` and `product.sizes[]`, and gathers the values of each. */
export function fieldsOf(examples: Readonly<Record<string, string | readonly string[]>>): Field[] {
  const fields = new Map<string, Field>();
  for (const [name, values] of Object.entries(examples)) {
    const field = fieldOf(name, [values].flat());
    const { type = field.type, isList = false, values: earlier = [] } = fields.get(field.path) ?? {};
    if (field.type && field.type !== type) throw badExample(`${field.path} has two types.`, 'Give it one.');
    fields.set(field.path, {
      path: field.path,
      type,
      isList: isList || field.isList,
      values: [...earlier, ...field.values],
    });
  }
  const paths = [...fields.keys()];
  const both = paths.find((path) => paths.some((other) => other.startsWith(`${path}.`)));
  if (both) throw badExample(`${both} is both a value and a record.`, `Name the value as a field, as in ${both}.name.`);
  return [...fields.values()];
}

/** The attribute that holds a pasted address or other value, if the page does not show it as text. */
function attributeHolding(page: Page, value: string): string | undefined {
  if (occurrencesOf(page, value, false).length) return undefined;
  const key = textKey(value);
  const holders = page.elements.flatMap((element) =>
    element.attrs
      .filter(({ name, value: raw }) =>
        isUrlAttribute(name)
          ? [raw, absoluteUrl(element, raw)].map(textKey).includes(key)
          : /^(alt|title|datetime|aria-label)$/.test(name) && textKey(raw) === key,
      )
      .map(({ name }) => name),
  );
  return holders.find(isUrlAttribute) ?? holders[0];
}

/** A record is read from JSON as a whole if one of its values stands only there. */
function isOfJson({ path }: Field, { fields = [], page }: FirstWrapper): boolean {
  const isOnlyInJson = (value: string): boolean =>
    !occurrencesOf(page, value).length &&
    !attributeHolding(page, value) &&
    occurrencesOf(jsonOf(page), value).length > 0;
  const kin = fields.filter((other) => other.path.split('.')[0] === path.split('.')[0]);
  return page.isJson || kin.some(({ values }) => values.some(isOnlyInJson));
}

function addField(document: Document, field: Field, wrapper: FirstWrapper): void {
  const [{ path, type, isList, values }, { page, snapshot }] = [field, wrapper];
  const steps = path.split('.');
  for (let depth = 1; depth < steps.length; depth++)
    patternIn(document, steps.slice(0, depth).join('.')).set('many', true);
  const [first = '', second] = values;
  const pattern = patternIn(document, path);
  // Without [], several values of a record's field are those of several records.
  if (isList || (second !== undefined && steps.length === 1)) pattern.set('many', true);
  const isJson = isOfJson(field, wrapper);
  // An address in JSON is made absolute, as that of a link is.
  if (type || (isJson && /^(https?:\/\/|[/?])\S+$/.test(first))) pattern.set('type', type ?? 'url');
  const attribute = isJson ? undefined : attributeHolding(page, first);
  if (attribute) pattern.set('attribute', attribute);
  addExample(document, path, { page: snapshot, value: second === undefined ? first : values });
}

function howToAddPatterns(snapshot: string): string {
  return ` Replace {} with patterns such as these. A value is text copied from the page.
  heading:
    examples:
      - { page: ${snapshot}, value: Boots }
  product:
    many: true
    patterns:
      name:
        examples:
          - { page: ${snapshot}, value: [Fell boot, Yard boot] }`;
}

function addProposed(document: Document, patterns: Record<string, PatternDefinition>): void {
  for (const { path, definition } of allPatterns({ patterns })) {
    const { examples = [], negatives = [], patterns: _, ...keys } = definition;
    const pattern = patternIn(document, path);
    for (const [key, value] of Object.entries(keys))
      if (value !== undefined) pattern.set(key, document.createNode(value));
    for (const example of examples) addExample(document, path, example);
    for (const example of negatives) addExample(document, path, example, 'negatives');
  }
}

/** The text of a new wrapper.yaml, with notes for the person who edits it next. */
export function firstWrapperText(first: FirstWrapper): string {
  const { fields = [], patterns = {}, each, follow = {}, page, snapshot, url, schema } = first;
  const paths = new Set([...allPatterns({ patterns }), ...fields].map(({ path }) => path));
  const links = Object.entries(follow).filter(([path]) => paths.has(path));
  const crawl = links.length ? { follow: Object.fromEntries(links) } : undefined;
  const document = new Document({
    version: WRAPPER_VERSION,
    url,
    render: page.rendered || undefined,
    each,
    patterns: {},
    crawl,
  });
  document.commentBefore = ` yaml-language-server: $schema=${schema}`;
  for (const { key } of (document.contents as YAMLMap).items) {
    const note = isScalar(key) && KEY_NOTES[String(key.value)];
    if (note) Object.assign(key, { commentBefore: note, spaceBefore: true });
  }
  addProposed(document, patterns);
  for (const field of fields) addField(document, field, first);
  if (!paths.size) document.comment = howToAddPatterns(snapshot);
  return stringifyWrapper(document);
}
