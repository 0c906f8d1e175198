import { getOrAdd, memoised } from '../../base/collections.js';
import { type Address, parseAddress } from './address.js';
import { compileRewrite, type Rewriter, type UrlRule } from './rule.js';

/** Rules that a person edited may undo each other or grow an address without end. */
const MOST_STEPS = 64;
const MOST_GROWTH = 4096;

export interface Canonicaliser {
  /** The canonical form: a key to compare, not an address to fetch. Text that is no web address comes back as it is. */
  key(url: string): string;
  /** The key with the rules that changed it, or nothing for text that is no web address. */
  trace(url: string): { key: string; rules: UrlRule[] } | undefined;
}

interface Settled {
  address: Address;
  rules: UrlRule[];
}

const rewriterOf = memoised(compileRewrite);

/** Applies the first rule that changes the address, again and again until none does. Gives nothing if that never ends. */
export function settlerOf(rules: readonly UrlRule[]): (address: Address) => Settled | undefined {
  const byDomain = new Map<string, { rule: UrlRule; rewrite: Rewriter }[]>();
  for (const rule of rules) {
    for (const domain of rule.domains) getOrAdd(byDomain, domain, () => []).push({ rule, rewrite: rewriterOf(rule) });
  }
  const step = (settled: Settled): boolean => {
    for (const { rule, rewrite } of byDomain.get(settled.address.host) ?? []) {
      const address = rewrite(settled.address);
      if (!address) continue;
      settled.address = address;
      if (!settled.rules.includes(rule)) settled.rules.push(rule);
      return true;
    }
    return false;
  };
  return (address) => {
    const settled: Settled = { address, rules: [] };
    const longest = address.url.length + MOST_GROWTH;
    for (let steps = 0; steps < MOST_STEPS && settled.address.url.length <= longest; steps++) {
      if (!step(settled)) return settled;
    }
    return undefined;
  };
}

/** Applying the result twice gives the same as applying it once, whatever the rules are. */
export function compileUrlRules(rules: readonly UrlRule[]): Canonicaliser {
  const settle = settlerOf(rules);
  const trace: Canonicaliser['trace'] = (url) => {
    const address = parseAddress(url);
    if (!address) return undefined;
    const settled = settle(address);
    return { key: (settled?.address ?? address).url, rules: settled?.rules ?? [] };
  };
  return { key: (url) => trace(url)?.key ?? url, trace };
}
