import { decode } from '../../base/bytes.js';
import { readText } from '../../disk/files.js';
import { type Canonicaliser, compileUrlRules } from '../../dust/urls/canonicaliser.js';
import { parseUrlRules } from '../../dust/urls/rule-file.js';

const LINE_FEED = 0x0a;
/** A spreadsheet quotes a URL that holds a comma or a semicolon. */
const QUOTED_CELL = /^"([^"]*)"$/;

/** Reads a rule file. `key(url)` fits a crawler's key for requests, such as Crawlee's `uniqueKey`. */
export function loadUrlRules(file: string): Canonicaliser {
  return compileUrlRules(parseUrlRules(readText(file), file));
}

/** Gives one key for each line, as the lines arrive. A line that is no URL passes through, and `onOther` hears of it. */
export async function* applyUrlRules(
  rules: Canonicaliser,
  input: AsyncIterable<Uint8Array>,
  onOther: (text: string, line: number) => void,
): AsyncGenerator<string> {
  let number = 0;
  const keyOf = (line: string): string => {
    number++;
    const url = line.trim().replace(QUOTED_CELL, '$1');
    // A URL parser drops tabs, which would run the cells of a table's row together.
    const key = url.includes('\t') ? undefined : rules.trace(url)?.key;
    if (key === undefined && line.trim()) onOther(line, number);
    return `${key ?? line}\n`;
  };
  for await (const bytes of wholeLines(input)) {
    const lines = decode(bytes).text.split(/\r\n?|\n/);
    if (lines.at(-1) === '') lines.pop();
    yield lines.map(keyOf).join('');
  }
}

/** Ends each piece at the end of a line. UTF-16, as Windows PowerShell writes it, comes in one piece. */
async function* wholeLines(input: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let waiting: Uint8Array[] = [];
  let isUtf16: boolean | undefined;
  for await (const chunk of input) {
    isUtf16 ??= chunk[0] === 0xff || chunk[0] === 0xfe;
    const end = isUtf16 ? 0 : chunk.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      yield Buffer.concat([...waiting, chunk.subarray(0, end)]);
      waiting = [];
    }
    waiting.push(chunk.subarray(end));
  }
  yield Buffer.concat(waiting);
}
