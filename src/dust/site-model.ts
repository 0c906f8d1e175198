import { Document, isMap, isScalar, isSeq, visit, type YAMLSeq } from 'yaml';
import * as z from 'zod';
import { parseYamlFile, type YamlFile } from '../base/yaml-file.js';
import type { Page } from '../page/tree.js';
import { learnTemplate } from './content/template.js';
import { templateSchema } from './content/template-format.js';
import { knownNoiseSchema } from './injected/candidate-table.js';
import { FINDING_KINDS } from './injected/finding.js';
import { learnRuleTable, listOf, ruleTableShape } from './injected/rule-table.js';

const VERSION = 1;
const LINE_WIDTH = 120;

export const FINDING_ID = new RegExp(`^(${FINDING_KINDS.join('|')}):\\S+$`);

const siteModelSchema = z.strictObject({
  version: z.literal(VERSION),
  accepted: listOf(z.string().regex(FINDING_ID, 'Write the id of a finding, such as script:cdn.example')),
  knownNoise: listOf(knownNoiseSchema),
  filterLists: listOf(z.string().min(1)),
  ...ruleTableShape,
  template: templateSchema,
});

/** What `noise learn` knows of a site, and what its owner added. */
export type SiteModel = z.infer<typeof siteModelSchema>;

const LEARNED_KEYS = ['hosts', 'inlineCode', 'structure', 'template'] as const;

const COMMENTS: Record<keyof SiteModel, string> = {
  version: 'A site model. Learning again replaces hosts and the keys below it, and keeps the rest.',
  accepted: 'The ids of findings that belong to the site. "wrapwright noise accept" adds to them.',
  knownNoise:
    'Noise to find wherever it stands. Each item has one of html, text, select and host, and may have a name.',
  filterLists: 'Ad filter lists in the syntax of EasyList, as paths from this file.',
  hosts: 'The domains that the site uses, by what it uses them for.',
  inlineCode: "Fingerprints of the site's own inline code that would otherwise look suspect.",
  structure: 'Each kind of element, and the kinds that stand directly inside it.',
  template: 'What the pages repeat, for "wrapwright clean --site".',
};

export function learnSiteModel(pages: readonly Page[]): SiteModel {
  const learned = { ...learnRuleTable(pages), template: learnTemplate(pages) };
  return { version: VERSION, accepted: [], knownNoise: [], filterLists: [], ...learned };
}

export function parseSiteModel(text: string, file: string): YamlFile<SiteModel> {
  return parseYamlFile(text, file, {
    schema: siteModelSchema,
    version: VERSION,
    textKeys: ['name', 'text', 'inlineCode'],
  });
}

const write = (document: Document): string =>
  document.toString({ lineWidth: LINE_WIDTH, flowCollectionPadding: false });

/** Writes the model as YAML. With the `earlier` file, only what was learned is replaced in it. */
export function formatSiteModel(model: SiteModel, earlier?: Document): string {
  const fresh = new Document(model, { aliasDuplicateObjects: false });
  visit(fresh.get('structure') as YAMLSeq, {
    Seq(_, children) {
      children.flow = true;
    },
  });
  if (earlier) {
    for (const key of LEARNED_KEYS) earlier.set(key, fresh.get(key, true));
    return write(earlier);
  }
  for (const { key } of isMap(fresh.contents) ? fresh.contents.items : []) {
    if (!isScalar(key)) continue;
    key.commentBefore = ` ${COMMENTS[key.value as keyof SiteModel]}`;
    key.spaceBefore = key.value !== 'version';
  }
  return write(fresh);
}

/** The file with these findings accepted, and with its comments and order as they were. */
export function withAccepted({ document, value }: YamlFile<SiteModel>, ids: readonly string[]): string {
  const existing = document.get('accepted');
  const list = isSeq(existing) ? existing : document.createNode([]);
  for (const id of new Set(ids)) if (!value.accepted.includes(id)) list.add(document.createNode(id));
  list.flow = false;
  document.set('accepted', list);
  return write(document);
}
