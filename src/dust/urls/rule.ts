import { compareText } from '../../base/collections.js';
import {
  type Address,
  asPathText,
  isParameter,
  type Part,
  partOf,
  sortedQuery,
  unescaped,
  withParts,
} from './address.js';
import { compilePattern, isBraced, piecesOf } from './pattern.js';

/** In a context, with `null`: the address has no parameters but those named. */
export const OTHER_PARAMETERS = 'otherParameters';

export type Parts = Record<Part, string | null>;

export interface Rewrite {
  /** The pattern that each part must fit; `null` if the part must be absent. */
  context: Parts;
  /** The template of each part's new text; `null` drops the part. */
  transformation: Parts;
}

/** A rule that a person wrote needs no figures and no example. */
export interface UrlRule extends Rewrite {
  domains: string[];
  /** The clusters in which it joins duplicates. */
  support?: number;
  /** The share of its skips that would have lost a page. */
  falsePositiveRate?: number;
  example?: { from: string[]; to: string };
}

/** Names a rule by what it does, so that it is known again after more learning or in another process. */
export function ruleId({ context, transformation }: Rewrite): string {
  const ordered = (parts: Parts): unknown => Object.entries(parts).sort(([a], [b]) => compareText(a, b));
  return JSON.stringify([ordered(context), ordered(transformation)]);
}

/** Tells apart two rules that do the same on different domains. */
export function scopedRuleId(rule: UrlRule): string {
  return ruleId(rule) + rule.domains;
}

export const TEMPLATE_FUNCTIONS = new Map<string, (address: Address, part: Part) => string>([
  ['{lowercase}', (address, part) => partOf(address, part)?.toLowerCase() ?? ''],
  ['{sorted}', sortedQuery],
  ['{unescaped}', unescaped],
]);

/** `{2}`, or `{2:8}` for its first eight characters. */
export const CAPTURE = /^\{([1-9]\d*)(?::(\d+))?\}$/;

type Fill = (address: Address, captures: readonly string[]) => string;

function compilePiece(piece: string, part: Part): Fill {
  if (!isBraced(piece)) return () => piece;
  const apply = TEMPLATE_FUNCTIONS.get(piece);
  if (apply) return (address) => apply(address, part);
  const [, number, length] = CAPTURE.exec(piece) ?? [];
  if (number) return (_, captures) => captures[Number(number) - 1]?.slice(0, length ? Number(length) : undefined) ?? '';
  const spell = part === 'path' ? asPathText : String;
  return (address) => spell(partOf(address, piece.slice(1, -1)) ?? '');
}

function compileTemplate(template: string, part: Part): Fill {
  const fills = piecesOf(template).map((piece) => compilePiece(piece, part));
  return (address, captures) => fills.map((fill) => fill(address, captures)).join('');
}

type Test = (address: Address) => readonly string[] | undefined;

function compileTest(part: Part, context: Parts): Test {
  const pattern = context[part];
  if (part === OTHER_PARAMETERS) {
    return ({ parameters }) => (parameters.every((parameter) => parameter.part in context) ? [] : undefined);
  }
  if (typeof pattern !== 'string') {
    const absent = isParameter(part) ? undefined : '';
    return (address) => (partOf(address, part) === absent ? [] : undefined);
  }
  const match = compilePattern(pattern);
  return (address) => {
    const text = partOf(address, part);
    return text === undefined ? undefined : match(text);
  };
}

/** Gives the new address, or nothing if the context does not fit or nothing changes. */
export type Rewriter = (address: Address) => Address | undefined;

export function compileRewrite({ context, transformation }: Rewrite): Rewriter {
  // Most addresses lack a given parameter, which is the cheapest thing to find out.
  const parts = Object.keys(context).sort((a, b) => Number(isParameter(b)) - Number(isParameter(a)));
  const tests = parts.map((part) => compileTest(part, context));
  const writers = Object.entries(transformation).map(([part, template]) => ({
    part,
    test: parts.indexOf(part),
    fill: template === null ? undefined : compileTemplate(template, part),
  }));

  return (address) => {
    const captures: (readonly string[])[] = [];
    for (const test of tests) {
      const found = test(address);
      if (!found) return undefined;
      captures.push(found);
    }
    const changes = new Map<Part, string | null>();
    for (const { part, test, fill } of writers) {
      const text = fill?.(address, captures[test] ?? []);
      if (text !== partOf(address, part)) changes.set(part, text ?? null);
    }
    const rewritten = changes.size > 0 ? withParts(address, changes) : undefined;
    return rewritten?.url === address.url ? undefined : rewritten;
  };
}
