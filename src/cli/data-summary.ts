import { count, quote } from '../base/words.js';
import type { Data } from '../wrapper/data.js';
import type { WrapperDefinition } from '../wrapper/format.js';
import { allPatterns } from '../wrapper/patterns.js';

const VALUES_SHOWN = 3;
const LONGEST_VALUE_SHOWN = 48;

/** The values of the pattern at a path, from every record. */
function valuesAt(data: Data, path: string): unknown[] {
  return path
    .split('.')
    .reduce((values: unknown[], name) => values.flatMap((value) => (value as Data)[name] ?? []), [data]);
}

function describeValues(values: readonly unknown[]): string {
  const shown = values
    .slice(0, VALUES_SHOWN)
    .map((value) => (typeof value === 'string' ? quote(value, LONGEST_VALUE_SHOWN) : JSON.stringify(value)));
  if (values.length < 2) return shown[0] ?? 'nothing';
  return `${count(values.length, 'value')}: ${shown.join(', ')}${values.length > VALUES_SHOWN ? ', …' : ''}`;
}

/** A line for each pattern, with what it found on one page. */
export function summariseData(data: Data, definition: WrapperDefinition): string {
  const patterns = allPatterns(definition);
  const width = Math.max(...patterns.map(({ path }) => path.length));
  return patterns
    .map(({ path, isRecord }) => {
      const values = valuesAt(data, path);
      return `  ${path.padEnd(width)}  ${isRecord ? count(values.length, 'record') : describeValues(values)}`;
    })
    .join('\n');
}
