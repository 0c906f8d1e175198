import { Document, isScalar, isSeq, visit } from 'yaml';
import * as z from 'zod';
import { parseYamlFile } from '../base/yaml-file.js';
import { filterSchema } from '../filter/filter.js';
import { baselineSchema } from './baseline.js';
import { valueFormatSchema } from './values/format.js';

/** Version 2 only adds keys and features, so version 1 is read as it is. */
export const FILTERS_VERSION = 2;

const HEADER = ` Written by \`wrapwright learn\` from the examples in wrapper.yaml. Change those, not this.
 Each voter names the nodes on its path that its tree accepts, and the likeliest node is taken.`;

const doubtSchema = z.strictObject({
  code: z.enum(['example-unfit', 'record-too-large', 'same-place']),
  message: z.string(),
});

const learnedPatternSchema = z.strictObject({
  filters: z.array(filterSchema).describe('One for each cluster of examples. The pattern is their union.'),
  format: valueFormatSchema.optional().describe('What the examples settle about numbers and dates.'),
  doubts: z.array(doubtSchema).optional().describe('What learning could not settle. Each run warns of it.'),
});

const learnedSchema = z.strictObject({
  version: z.literal([1, FILTERS_VERSION]),
  learnedFrom: z
    .strictObject({ patterns: z.string(), snapshots: z.record(z.string(), z.string()) })
    .describe('Hashes of the patterns with their examples, and of each snapshot that holds examples.'),
  needsRendering: z
    .boolean()
    .optional()
    .describe('Some voters go by colour, weight or size, which only a browser knows.'),
  answers: z
    .array(z.string())
    .optional()
    .describe('The addresses of the JSON that the page fetches and the filters read.'),
  patterns: z.record(z.string(), learnedPatternSchema),
  baseline: baselineSchema.optional().describe('What `check` compares a page with.'),
});

/** The content of filters.yaml. Patterns stand under their paths, as in `product.price`. */
export type Learned = z.infer<typeof learnedSchema>;
export type LearnedPattern = z.infer<typeof learnedPatternSchema>;
export type PatternDoubt = z.infer<typeof doubtSchema>;

export function parseLearned(text: string, file: string): Learned {
  return parseYamlFile(text, file, { schema: learnedSchema, version: FILTERS_VERSION }).value;
}

/** A voter stands on one line, so that a diff shows which voters came and went. */
export function stringifyLearned(learned: Learned): string {
  const document = new Document(learned, { aliasDuplicateObjects: false });
  document.commentBefore = HEADER;
  visit(document, {
    Map(_, map) {
      const isVoter = typeof map.get('weight') === 'number';
      if (isVoter || isSeq(map.get('digits'))) map.flow = true;
    },
    Seq(_, list) {
      if (list.items.every(isScalar)) list.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}
