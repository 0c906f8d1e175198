import { at, getOrAdd, memoised } from '../base/collections.js';
import { nodesOf } from '../page/span.js';
import type { Value } from '../text/value-types.js';
import { doubtOf, isDoubtful, withheldIn } from './doubts.js';
import { leftOut, recordsLeftOut } from './left-out.js';
import type { Found, LearnedWrapper, Match } from './match.js';
import type { Pattern } from './patterns.js';
import { convertValue } from './values/convert.js';

/** More warnings of one kind about one pattern are counted, not listed. */
const MOST_WARNINGS_OF_A_KIND = 5;

export interface Data {
  [name: string]: Value | Data | null | (Value | Data | null)[];
}

export interface Warning {
  code: string;
  /** The path of the pattern, as in `product.price`. Empty if the warning is about the whole page. */
  pattern: string;
  /** Where the one value that it is about stands in the data, as in `product[4].price`. */
  path?: string;
  message: string;
  /** The text that is doubted or withheld, and its chance of being right. */
  candidate?: string;
  chance?: number;
}

class Warnings {
  private readonly kinds = new Map<string, { listed: Warning[]; total: number }>();

  add({ path: pattern }: Pattern, path: string, { code, ...said }: Omit<Warning, 'pattern'>): void {
    const kind = getOrAdd(this.kinds, `${pattern} ${code}`, () => ({ listed: [], total: 0 }));
    if (++kind.total <= MOST_WARNINGS_OF_A_KIND) kind.listed.push({ code, pattern, path, ...said });
  }

  list(): Warning[] {
    return [...this.kinds.values()].flatMap(({ listed, total }) => {
      const { code, pattern } = at(listed, 0);
      const rest = { code, pattern, message: `The same holds for ${total - listed.length} more.` };
      return total > listed.length ? [...listed, rest] : listed;
    });
  }
}

/**
 * Absent is `null` or `[]`. A value that is probably wrong, or does not parse as its type, is `null` too, with a warning
 * that quotes it.
 */
export function dataOf(
  matches: readonly Match[],
  { definition, learned }: LearnedWrapper,
): { data: Data; warnings: Warning[] } {
  const warnings = new Warnings();
  const formatOf = memoised(({ path }: Pattern) => ({ ...learned.patterns[path]?.format, locale: definition.locale }));

  const readValue = (found: Found, match: Match, path: string): Value | Data | null => {
    const { pattern } = match;
    const { type = 'text' } = pattern.definition;
    if (isDoubtful(found)) warnings.add(pattern, path, doubtOf(found, match));
    if (pattern.isRecord) return readObject(found.children, `${path}.`);
    if (type === 'text') return found.text;
    const converted = convertValue(
      { text: found.text, nodes: pattern.attribute && type !== 'url' ? [] : nodesOf(found) },
      type,
      formatOf(pattern),
    );
    if ('value' in converted) return converted.value;
    warnings.add(pattern, path, { code: converted.problem.code, message: converted.problem.message });
    return null;
  };

  const readObject = (level: readonly Match[], prefix: string): Data => {
    const data: Data = {};
    for (const match of level) {
      const { pattern, found } = match;
      const path = prefix + pattern.name;
      const values = found.map((one, index) => readValue(one, match, pattern.many ? `${path}[${index}]` : path));
      for (const tally of withheldIn(match)) warnings.add(pattern, path, doubtOf(tally, match));
      for (const record of recordsLeftOut(match)) warnings.add(pattern, path, leftOut(record));
      data[pattern.name] = pattern.many ? values : (values[0] ?? null);
    }
    return data;
  };

  return { data: readObject(matches, ''), warnings: warnings.list() };
}
