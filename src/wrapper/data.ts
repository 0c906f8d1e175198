import { nodesOf } from '../page/span.js';
import type { Value } from '../text/value-types.js';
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
  message: string;
}

/** Absent is `null` or `[]`. A text that does not parse as its type is `null` too, with a warning that quotes it. */
export function dataOf(
  matches: readonly Match[],
  { definition, learned }: LearnedWrapper,
): { data: Data; warnings: Warning[] } {
  const warnings = new Map<string, { listed: Warning[]; total: number }>();

  const readValue = (
    found: Found,
    { path, isRecord, attribute, definition: { type = 'text' } }: Pattern,
  ): Value | Data | null => {
    if (isRecord) return readObject(found.children);
    if (type === 'text') return found.text;
    const format = { ...learned.patterns[path]?.format, locale: definition.locale };
    const converted = convertValue(
      { text: found.text, nodes: attribute && type !== 'url' ? [] : nodesOf(found) },
      type,
      format,
    );
    if ('value' in converted) return converted.value;
    const { code, message } = converted.problem;
    const kind = warnings.get(`${path} ${code}`) ?? { listed: [], total: 0 };
    warnings.set(`${path} ${code}`, kind);
    if (++kind.total <= MOST_WARNINGS_OF_A_KIND) kind.listed.push({ code, pattern: path, message });
    return null;
  };

  const readObject = (level: readonly Match[]): Data => {
    const data: Data = {};
    for (const { pattern, found } of level) {
      const values = found.map((one) => readValue(one, pattern));
      data[pattern.name] = pattern.many ? values : (values[0] ?? null);
    }
    return data;
  };

  const data = readObject(matches);
  const withRest = ({ listed, total }: { listed: Warning[]; total: number }): Warning[] => [
    ...listed,
    ...listed
      .slice(0, total > listed.length ? 1 : 0)
      .map((first) => ({ ...first, message: `The same holds for ${total - listed.length} more.` })),
  ];
  return { data, warnings: [...warnings.values()].flatMap(withRest) };
}
