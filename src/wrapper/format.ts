import { isScalar, isSeq, visit } from 'yaml';
import * as z from 'zod';
import { normaliseLineEnds } from '../base/line-ends.js';
import { UsageError } from '../base/problem.js';
import { parseYamlFile, type YamlFile } from '../base/yaml-file.js';
import { regExpSchema } from '../filter/cut.js';
import { VALUE_TYPES, type ValueType } from '../text/value-types.js';
import { accessShape } from './access/access.js';
import { crawlSchema } from './crawl-format.js';

export const WRAPPER_VERSION = 1;
const TEXT_KEYS = ['value', 'page', 'select', 'match', 'fill', 'press', 'reason'];

export interface ExampleDefinition {
  page?: string | undefined;
  select?: string | string[] | undefined;
  value?: string | string[] | undefined;
  all?: boolean | undefined;
}

export interface PatternDefinition {
  many?: boolean | undefined;
  type?: ValueType | undefined;
  attribute?: string | undefined;
  examples?: ExampleDefinition[] | undefined;
  negatives?: ExampleDefinition[] | undefined;
  rule?: { css?: string | undefined; xpath?: string | undefined } | undefined;
  match?: string | undefined;
  required?: boolean | undefined;
  min?: number | undefined;
  patterns?: Record<string, PatternDefinition> | undefined;
}

const texts = z.union([z.string(), z.array(z.string())]);

const exampleSchema = z
  .strictObject({
    page: z.string().optional().describe('The snapshot, such as snapshots/page-1.html. Not needed when there is one.'),
    select: texts.optional().describe('CSS, XPath or a Playwright locator. Every match is an example.'),
    value: texts.optional().describe('The text as a person sees it, or a list of texts in page order.'),
    all: z.boolean().optional().describe('The page holds no other instance.'),
  })
  .refine(({ select, value }) => select !== undefined || value !== undefined, 'An example needs "select" or "value"');

const ruleSchema = z
  .strictObject({ css: z.string().optional(), xpath: z.string().optional() })
  .refine(({ css, xpath }) => (css === undefined) !== (xpath === undefined), 'A rule is either "css" or "xpath"');

export const PATTERN_NAME = /^(?!__proto__$)[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ -]*$/u;

const patternsSchema: z.ZodType<Record<string, PatternDefinition>> = z.lazy(() =>
  z.record(z.string().regex(PATTERN_NAME, 'A name holds only letters, digits, spaces, _ and -'), patternSchema),
);

const patternSchema = z
  .strictObject({
    many: z
      .boolean()
      .optional()
      .describe('The pattern gives a list. Without it, at most one instance for each parent.'),
    type: z.enum(VALUE_TYPES).optional().describe('What the text is read as. By default, text.'),
    attribute: z.string().min(1).optional().describe('Reads this attribute in place of the text.'),
    examples: z
      .array(exampleSchema)
      .optional()
      .describe('Things that the pattern must match. It is learned from them.'),
    negatives: z.array(exampleSchema).optional().describe('Counter-examples: things that the pattern must not match.'),
    rule: ruleSchema.optional().describe('Pins the pattern by hand, relative to its parent.'),
    match: regExpSchema.optional().describe('A regular expression that cuts the text to its first group.'),
    required: z.boolean().optional().describe('Whether `check` expects a value in every parent instance.'),
    min: z.int().nonnegative().optional().describe('The fewest instances that `check` accepts.'),
    patterns: patternsSchema.optional().describe('The fields of a record.'),
  })
  .superRefine((pattern, context) => {
    const stray = pattern.patterns && (['type', 'attribute', 'match'] as const).find((key) => key in pattern);
    const message = 'A pattern with "patterns" gives an object. Move this key to one of its fields';
    if (stray) context.addIssue({ code: 'custom', path: [stray], message });
  });

const extendsSchema = z.string().optional().describe('A file with settings to share: login, headers, proxy and so on.');

const snoozeSchema = z.strictObject({
  until: z.iso.date('Write the day as in 2027-03-01').describe('The first day, in UTC, on which it fails again.'),
  reason: z.string().optional().describe('Shown beside the failure.'),
});

export const wrapperSchema = z.strictObject({
  version: z.literal(WRAPPER_VERSION).describe('The version of this format.'),
  extends: extendsSchema,
  url: texts.optional().describe('What `check` and `crawl` visit.'),
  ...accessShape,
  clean: z.boolean().optional().describe('Removes navigation, ads and notices before extraction.'),
  patterns: patternsSchema.describe('What to extract.'),
  crawl: crawlSchema.optional(),
  snooze: snoozeSchema.optional().describe('Keeps a known failure from failing `check` and live specs for a while.'),
});

const sharedSchema = z.lazy(() =>
  z.strictObject({ version: z.literal(WRAPPER_VERSION).optional(), extends: extendsSchema, ...accessShape }),
);

export type WrapperDefinition = z.infer<typeof wrapperSchema>;
export type Snooze = z.infer<typeof snoozeSchema>;
export type SharedSettings = z.infer<typeof sharedSchema>;

/** YAML reads `[19,99]` as two values. Both are parts of the price on the page, so the learner would not object. */
function refuseSplitNumbers({ document }: YamlFile<unknown>, text: string, file: string): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || key.value !== 'value' || !isSeq(value) || !value.flow) return;
      for (const [index, item] of value.items.entries()) {
        const next = value.items[index + 1];
        if (!isScalar(item) || !isScalar(next) || !item.range || !next.range) continue;
        if (!/^\d,\d$/.test(text.slice(item.range[1] - 1, next.range[0] + 1))) continue;
        const lines = text.slice(0, item.range[0]).split('\n');
        throw new UsageError({
          code: 'ambiguous-list',
          place: { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 },
          message: `"${item.source},${next.source}" may be one value or two.`,
          next: 'Put quotes around one value, or a space after the comma between two.',
        });
      }
    },
  });
}

export function parseWrapper(text: string, file: string): YamlFile<WrapperDefinition> {
  const parsed = parseYamlFile(text, file, { schema: wrapperSchema, version: WRAPPER_VERSION, textKeys: TEXT_KEYS });
  refuseSplitNumbers(parsed, normaliseLineEnds(text), file);
  return parsed;
}

/** Reads a file that wrappers name in `extends`. */
export function parseSharedSettings(text: string, file: string): YamlFile<SharedSettings> {
  return parseYamlFile(text, file, { schema: sharedSchema, version: WRAPPER_VERSION, textKeys: TEXT_KEYS });
}
