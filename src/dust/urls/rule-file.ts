import { Document, isMap, isNode, isScalar, isSeq, visit } from 'yaml';
import * as z from 'zod';
import { quote } from '../../base/wording.js';
import { parseYamlFile } from '../../base/yaml-file.js';
import { isParameter, type Part, parseAddress, WHOLE_PARTS } from './address.js';
import { isBraced, piecesOf, WILDCARDS } from './pattern.js';
import { CAPTURE, OTHER_PARAMETERS, type Rewrite, TEMPLATE_FUNCTIONS, type UrlRule } from './rule.js';

const VERSION = 1;
const SIDES = ['context', 'transformation'] as const;
/** Matching recurses once for each piece of a pattern. */
const MOST_PIECES = 2000;

const HEADER = ` Rules that give duplicate URLs one key. The first rule that changes a URL is applied, until none does.
 In a context, null means that the part is absent; in a transformation, that it is dropped.`;

// YAML reads a pattern that starts with a brace as a set of keys.
const pattern = z
  .custom((value) => value === null || typeof value !== 'object', 'put text that starts with a brace in quotes')
  .transform((value) => (value === null ? null : String(value)));
const parts = z.record(z.string(), pattern);

const hostOf = (typed: string): string | undefined => {
  const address = /^[^/?#@]+$/.test(typed) ? parseAddress(`http://${typed}/`) : undefined;
  return address && typed.endsWith(':80') ? `${address.host}:80` : address?.host;
};

const domain = z
  .string()
  .refine(hostOf, 'write a host name such as shop.example, with no scheme, path or wildcard')
  .transform((typed) => hostOf(typed) ?? typed);

const rule = z
  .strictObject({
    context: parts.default({}),
    transformation: parts.refine((value) => Object.keys(value).length > 0, 'name a part to change'),
    domains: z.array(domain).min(1, 'name a host that the rule applies to'),
    support: z.int().min(0).optional(),
    falsePositiveRate: z.number().min(0).max(1).optional(),
    example: z.strictObject({ from: z.array(z.string()), to: z.string() }).optional(),
  })
  .superRefine((value, issues) => {
    for (const side of SIDES) {
      for (const part of Object.keys(value[side])) {
        const message = side === 'context' ? contextFault(part, value) : transformationFault(part, value);
        if (message) issues.addIssue({ code: 'custom', path: [side, part], message });
      }
    }
  });

const schema = z.strictObject({ version: z.literal(VERSION), rules: z.array(rule) });

function textFault(part: Part, text: string | null | undefined): string | undefined {
  if (!isParameter(part) && !WHOLE_PARTS.some((name) => name === part)) {
    return `this is no part of a URL. Write ${WHOLE_PARTS.join(', ')}, or ?${part} for a parameter`;
  }
  const pieces = piecesOf(text ?? '');
  if (pieces.length > MOST_PIECES) return `this has more than ${MOST_PIECES} pieces`;
  const stray = pieces.some((piece) => /[{}]/.test(isBraced(piece) ? piece.slice(1, -1) : piece));
  return stray ? 'a brace has no partner. Write %7B or %7D for the mark itself' : undefined;
}

/** Such a name or pattern would never match, because it is compared with URLs in their standard spelling. */
function spellingFault(part: Part, pattern = ''): string | undefined {
  if (part === 'host' || part === 'scheme') {
    return /[^!-~]|[A-Z]/.test(pattern) ? 'write this in lower case, and a host with accents as xn--' : undefined;
  }
  const [typed] = /[^!-~]+|%(?:[a-f][\dA-Fa-f]|[\dA-F][a-f])/u.exec(`${part}=${pattern}`) ?? [];
  if (!typed) return undefined;
  const standard = typed.startsWith('%') ? typed.toUpperCase() : encodeURI(typed.replace(/\p{Cs}/gu, ''));
  return `in a URL, ${JSON.stringify(typed)} is spelled ${standard}`;
}

function contextFault(part: Part, { context }: Rewrite): string | undefined {
  if (part === OTHER_PARAMETERS) return context[part] === null ? undefined : 'this can only be null';
  const isKnown = (piece: string): boolean => !isBraced(piece) || piece.includes('|') || WILDCARDS.includes(piece);
  const unknown = piecesOf(context[part] ?? '').find((piece) => !isKnown(piece));
  const fault = textFault(part, context[part]) ?? spellingFault(part, context[part] ?? '');
  return fault ?? (unknown && `${quote(unknown)} is no wildcard. Write ${WILDCARDS.join(', ')} or {one|other}`);
}

function transformationFault(part: Part, { context, transformation }: Rewrite): string | undefined {
  const template = transformation[part];
  if (template === null && ['url', 'scheme', 'host'].includes(part)) return 'a URL cannot do without this part';
  if (part === 'url' && Object.keys(transformation).length > 1) return 'change the whole URL or its parts, not both';
  if (part === 'query' && Object.keys(transformation).some(isParameter)) {
    return 'change the whole query or its parameters, not both';
  }
  const captures = piecesOf(context[part] ?? '').filter(isBraced).length;
  const pieceFault = (piece: string): string | undefined => {
    const number = CAPTURE.exec(piece)?.[1];
    if (number) return Number(number) > captures ? `the context has no wildcard ${number} in this part` : undefined;
    if (piece === '{sorted}' && part !== 'query') return 'only the query can be {sorted}';
    if (TEMPLATE_FUNCTIONS.has(piece) || piece.startsWith('{?')) return undefined;
    return `${quote(piece)} is unknown. Write {1}, {?name}, ${[...TEMPLATE_FUNCTIONS.keys()].join(', ')}`;
  };
  return (
    textFault(part, template) ??
    spellingFault(part) ??
    piecesOf(template ?? '')
      .filter(isBraced)
      .map(pieceFault)
      .find(Boolean)
  );
}

/** Every fault is a `UsageError` with its place in `file`. */
export function parseUrlRules(text: string, file: string): UrlRule[] {
  return parseRuleFile(text, file).rules;
}

/** A rule that a person wrote, with the comments in and around it. */
export interface OwnRule {
  rule: UrlRule;
  comments: string[];
}

/** Every learned rule has a `support`, so the others are a person's. */
export function parseOwnRules(text: string, file: string): OwnRule[] {
  const { rules, document } = parseRuleFile(text, file);
  const list = document.get('rules');
  return rules.flatMap((rule, index) => {
    if (rule.support !== undefined) return [];
    // YAML gives the comment above the first item to the list.
    const comments = [index === 0 && isSeq(list) && list.commentBefore];
    const entry = document.getIn(['rules', index], true);
    visit(isNode(entry) ? entry : null, (_, node) => {
      if (isNode(node)) comments.push(node.commentBefore, node.comment);
    });
    return { rule, comments: comments.filter((comment) => typeof comment === 'string') };
  });
}

function parseRuleFile(text: string, file: string): { rules: UrlRule[]; document: Document } {
  const { value, document } = parseYamlFile(text, file, { schema, version: VERSION });
  value.rules.forEach((entry, index) => {
    for (const side of SIDES) {
      for (const [part, read] of Object.entries(entry[side])) {
        // `007` and `1.10` are the text that was typed.
        const node = document.getIn(['rules', index, side, part], true);
        if (read !== null && isScalar(node)) entry[side][part] = node.source ?? read;
      }
    }
  });
  return { rules: value.rules, document };
}

/** A person's rules come first, so that no learned rule has changed the URLs that they were written for. */
export function formatUrlRules(learned: readonly UrlRule[], own: readonly OwnRule[] = []): string {
  const rules = [...own.map(({ rule }) => rule), ...learned];
  const document = new Document({ version: VERSION, rules }, { aliasDuplicateObjects: false });
  document.commentBefore = HEADER;
  rules.forEach((_, index) => {
    const [entry, domains] = [document.getIn(['rules', index]), document.getIn(['rules', index, 'domains'])];
    if (isMap(entry)) Object.assign(entry, { spaceBefore: index > 0, commentBefore: own[index]?.comments.join('\n') });
    if (isSeq(domains)) domains.flow = true;
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
