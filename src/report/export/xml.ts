import type { ExtractLines } from './lines.js';

/** Parsers disagree on names beyond ASCII, and names that start with "xml" are reserved. */
const SAFE_NAME = /^(?!xml)[a-z_][\w.-]*$/i;
/** XML 1.0 cannot hold these, not even as references. */
const FORBIDDEN = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
/** A parser turns a raw line end or tab in an attribute into a space, and a raw CR anywhere into LF. */
const SPECIAL_IN_TEXT = /[&<>\r]/g;
const SPECIAL_IN_ATTRIBUTE = /[&<>"\t\n\r]/g;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/**
 * A `<page>` for each line and an element for each key. A list repeats its element, and what is absent has none.
 * A key that is no XML name becomes `<field name="…">`.
 */
export async function* exportXml(lines: ExtractLines): AsyncGenerator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<pages>\n';
  for await (const line of lines) {
    const { source, url, params, data, warnings, error } = {
      url: null,
      params: null,
      data: null,
      warnings: null,
      error: null,
      ...line,
    };
    const attributes = attribute('source', source) + (url ? attribute('url', url) : '');
    yield `  <page${attributes}>\n${children({ params, data, warning: warnings, error }, '    ')}  </page>\n`;
  }
  yield '</pages>\n';
}

function children(fields: object, indent: string): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([key, value]) => element(key, value, indent))
    .join('');
}

function element(key: string, value: unknown, indent: string): string {
  if (Array.isArray(value)) return value.map((item) => element(key, item, indent)).join('');
  const [tag, attributes] = SAFE_NAME.test(key) ? [key, ''] : ['field', attribute('name', key)];
  const isRecord = typeof value === 'object' && value !== null;
  const content = isRecord
    ? `\n${children(value, `${indent}  `)}${indent}`
    : escaped(String(value ?? ''), SPECIAL_IN_TEXT);
  return `${indent}<${tag}${attributes}>${content}</${tag}>\n`;
}

function attribute(name: string, value: string): string {
  return ` ${name}="${escaped(value, SPECIAL_IN_ATTRIBUTE)}"`;
}

function escaped(text: string, special: RegExp): string {
  return text.replace(FORBIDDEN, '\ufffd').replace(special, (mark) => ENTITIES[mark] ?? `&#${mark.charCodeAt(0)};`);
}
