import { type Document, isScalar, parseDocument, type ScalarTag, type ToStringOptions, visit, YAMLSeq } from 'yaml';
import { at, maxBy } from '../base/collections.js';
import { normaliseLineEnds } from '../base/line-ends.js';
import { onDemand } from '../base/on-demand.js';
import { parseWrapper } from './format.js';

const jsdiff = onDemand<typeof import('diff')>('diff');

/** How people indent, our own way first. */
const INDENTS: ToStringOptions[] = [2, 4, 3].flatMap((indent) =>
  [true, false].map((indentSeq) => ({ indent, indentSeq })),
);

function toUnpaddedString(this: YAMLSeq, ...[context, ...rest]: Parameters<YAMLSeq['toString']>): string {
  const own = context && this.items.every(isScalar) ? { ...context, flowCollectionPadding: '' } : context;
  return YAMLSeq.prototype.toString.call(this, own, ...rest);
}

/** A word that was typed without quotes. The library would put them around `4.6` or `true`, since we read those as text. */
class BareWord {
  constructor(readonly text: string) {}
}

const BARE_WORD: ScalarTag = {
  tag: '!bare',
  default: true,
  identify: (value) => value instanceof BareWord,
  resolve: (text) => text,
  stringify: ({ value }) => (value as BareWord).text,
};

/** Writes `{ page: a, value: [b, c] }` as people do. */
function linesOf(document: Document, indents?: ToStringOptions): string[] {
  const copy = document.clone();
  copy.schema.tags.push(BARE_WORD);
  visit(copy, {
    // The library has one setting for the spaces inside both kinds of bracket.
    Seq(_, list) {
      list.toString = toUnpaddedString;
    },
    Scalar(_, scalar) {
      const { type, tag, value, source = '' } = scalar;
      if (type === 'PLAIN' && !tag && value === source && /^[\w.+-]+$/.test(source))
        scalar.value = new BareWord(source);
    },
  });
  return copy.toString({ ...indents, lineWidth: 0 }).split('\n');
}

/** A line without what people and the library write differently. */
const bare = (line: string): string => line.replace(/[\s"']/g, '');
const withIndent = (line: string): string => `${line.search(/\S/)} ${bare(line)}`;

/** Lines of one text, and those that stand in their place in another. Either side may be empty. */
interface Stretch {
  from: string[];
  to: string[];
}

/** Cuts two texts into stretches: one for each line that they share, and one for each gap between those. */
function stretchesOf(from: string[], to: string[]): Stretch[] {
  const stretches: Stretch[] = [];
  let gap: Stretch = { from: [], to: [] };
  let [inFrom, inTo] = [0, 0];
  for (const { added, removed, count } of jsdiff().diffArrays(from.map(bare), to.map(bare))) {
    for (let line = 0; line < count; line++) {
      if (added) gap.to.push(at(to, inTo++));
      else if (removed) gap.from.push(at(from, inFrom++));
      else {
        stretches.push(gap, { from: [at(from, inFrom++)], to: [at(to, inTo++)] });
        gap = { from: [], to: [] };
      }
    }
  }
  return [...stretches, gap];
}

/** `edited`, with each part that is still as in `written` spelled as it was `typed`. */
function respell(typed: string[], written: string[], edited: string[]): string[] {
  // For each written line: the lines that the edit has put before it, and the line itself unless the edit took it out.
  const fates: { before: string[]; kept: string[] }[] = [];
  let before: string[] = [];
  for (const { added, removed, value } of jsdiff().diffArrays(written, edited)) {
    if (added) before = value;
    else {
      for (const line of value) {
        fates.push({ before, kept: removed ? [] : [line] });
        before = [];
      }
    }
  }
  const lines = stretchesOf(written, typed).flatMap(({ from, to }) => {
    const own = fates.splice(0, from.length);
    const isUntouched = own.every(({ before, kept }, index) => kept.length && (index === 0 || !before.length));
    return isUntouched ? [...(own[0]?.before ?? []), ...to] : own.flatMap(({ before, kept }) => [...before, ...kept]);
  });
  return [...lines, ...before];
}

function meaningOf(text: string): string | undefined {
  const document = parseDocument(text, { schema: 'failsafe', merge: true });
  return document.errors.length ? undefined : JSON.stringify(document.toJS({ maxAliasCount: -1 }));
}

/**
 * The text of a wrapper.yaml. With the `original` that the document was read from, new lines are indented as that is and
 * the others stay as they were typed, so that a diff shows only what was edited.
 */
export function stringifyWrapper(document: Document, original?: string): string {
  if (original === undefined) return linesOf(document).join('\n');
  const typed = normaliseLineEnds(original).split('\n');
  const unedited = parseWrapper(original, '').document;
  if (stringifyWrapper(unedited) === typed.join('\n')) return stringifyWrapper(document);
  const known = new Set(typed.map(withIndent));
  const indents = maxBy(INDENTS, (one) => linesOf(unedited, one).filter((line) => known.has(withIndent(line))).length);
  const edited = linesOf(document, indents);
  const [plain, respelled] = [edited.join('\n'), respell(typed, linesOf(unedited, indents), edited).join('\n')];
  // Where a file is indented in several ways, a new line may not fit between the old ones.
  return meaningOf(respelled) === meaningOf(plain) ? respelled : plain;
}
