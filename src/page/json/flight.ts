import { tryJson } from './read.js';
import { childrenOf, type Json, memberOf, nullAt, replaceChildren, stringOf } from './value.js';

// React's "Flight" format, which Next.js pushes in chunks: rows of `id:JSON`, in which "$id" stands for another row.

const ROW_START = /([\da-f]*):(?:T([\da-f]+),)?/y;
/** A lazy row, "$L1f", is left where it is: how deep it stands in the page's layout says nothing about its data. */
const REFERENCE = /^\$[@QW]?([\da-f]+)((?::[^:]+)*)$/;
/** A React element is `["$", type, key, props]`. */
const PROPS = 3;
/** How often one reference may lead straight to another. */
const MOST_HOPS = 3;

function rowsIn(stream: string, at: number): Map<string, Json> {
  const rows = new Map<string, Json>();
  for (let position = 0; position < stream.length; ) {
    ROW_START.lastIndex = position;
    const [head = '', id = '', bytes] = ROW_START.exec(stream) ?? [];
    const start = position + head.length;
    if (bytes) {
      // A long text has no line end, but its length in UTF-8.
      const length = Number.parseInt(bytes, 16);
      const text = Buffer.from(stream.slice(start, start + length)).toString('utf8', 0, length);
      rows.set(id, { kind: 'string', text: text.replace(/^\$/, '$$$$'), at });
      position = start + text.length;
    } else {
      position = stream.indexOf('\n', start) + 1 || stream.length;
      const [value] = tryJson(stream.slice(start, position), { offset: at });
      if (value && id) rows.set(id, value);
    }
  }
  return rows;
}

/** An element becomes `{ h1: props }`. A component's type is the number of a row, which changes from page to page. */
function asElement(value: Json): Json {
  if (value.kind !== 'array' || stringOf(value.items[0]) !== '$') return value;
  const [type = '$', props = nullAt(value.at)] = [stringOf(value.items[1]), value.items[PROPS]];
  return { kind: 'object', members: new Map([[type.startsWith('$') ? 'component' : type, props]]), at: value.at };
}

function stepInto(value: Json | undefined, key: string): Json | undefined {
  if (value?.kind === 'array') return value.items[key === 'props' ? PROPS : Number(key)];
  return memberOf(value, key);
}

/** The rows that no other refers to, with the others put in their places. */
export function flightValues(stream: string, at: number): Json[] {
  const rows = rowsIn(stream, at);
  const inlined = new Set<string>();
  const targetOf = (value: Json | undefined, hops = 0): Json | undefined => {
    const [, id, path = ''] = REFERENCE.exec(stringOf(value) ?? '') ?? [];
    if (id === undefined) return value;
    if (hops > MOST_HOPS) return undefined;
    if (!path) inlined.add(id);
    const row = targetOf(rows.get(id), hops + 1);
    return path
      .split(':')
      .slice(1)
      .reduce((inner, key) => targetOf(stepInto(inner, key), MOST_HOPS), row);
  };
  const meaningOf = (written: Json): Json => {
    const value = targetOf(written) ?? nullAt(written.at);
    if (value.kind !== 'string' || !value.text.startsWith('$')) return asElement(value);
    // "$$5" is the text "$5", "$D…" a date and "$n…" a big integer. The rest, such as "$undefined", is no data.
    return /^\$[$Dn]/.test(value.text)
      ? { ...value, text: value.text.slice(value.text[1] === '$' ? 1 : 2) }
      : nullAt(value.at);
  };
  // Paths lead through the rows as they are written, so nothing is replaced until all of them have been followed.
  const written = [...rows.values()];
  for (const value of written) for (const child of childrenOf(value)) written.push(child);
  const meanings = new Map(written.map((value) => [value, meaningOf(value)]));
  const meant = (value: Json): Json => meanings.get(value) ?? value;
  for (const value of written) replaceChildren(value, meant);
  return [...rows].flatMap(([id, row]) => (inlined.has(id) ? [] : meant(row)));
}
