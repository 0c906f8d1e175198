// The built-in part of the paper's candidate table: how scams and spam put things.

import { countBy } from '../../base/collections.js';
import { wordsOf } from '../../text/words.js';

export const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

/** One phrase, and then the other within so many characters. */
const near = (first: RegExp, reach: number, then: RegExp): RegExp =>
  new RegExp(`${first.source}.{0,${reach}}${then.source}`);

const INVOICE = anyOf(
  near(
    /\b(?:invoice|bill|payment|balance|subscription|membership|fee|toll)\b/,
    60,
    /\b(?:overdue|past due|unpaid|outstanding|declined|failed|expired|is due|auto.?renewed)/,
  ),
  /\b(?:overdue|unpaid|outstanding|past.due)\b.{0,20}\b(?:invoice|bill|payment|balance|amount|fee|toll)/,
  /\b(?:amount|total|payment) due\b|\bfinal notice\b|\byou (?:owe|(?:have been|will be|were) charged)\b/,
  near(
    /\b(?:pay|transfer|send|wire)\b.{0,25}(?:[$€£] ?\d|\bbtc\b|bitcoin|gift cards?)/,
    50,
    /\b(?:within|calling|to (?:restore|release|unlock|avoid|account))/,
  ),
  /\b(?:update|confirm|verify|re-?enter) your (?:billing|payment|card|credit card|bank)/,
  /\b(?:rechnung|zahlung|factura|facture|fatura|fattura)\b.{0,60}(?:überfällig|unbezahlt|vencida|impayée|scaduta)/,
);

const ALERT = anyOf(
  near(
    /\b(?:your|this) (?:computer|pc|mac|device|phone|iphone|system|browser|windows|account|session|password|data|files?)\b/,
    30,
    /\b(?:at risk|infected|locked|blocked|compromised|hacked|suspended|damaged|encrypted|disabled|out.of.date|outdated|expired)/,
  ),
  near(
    /\b(?:virus(?:es)?|malware|spyware|trojan|threats?|(?:suspicious|unusual) (?:activity|sign.?in|login))\b/,
    20,
    /\b(?:detected|found)\b/,
  ),
  /\bcall (?:\w+ ){0,2}(?:support|technician|helpline)\b.{0,30}\d{3}/,
  /\b(?:verify|confirm|unlock) your (?:account|identity|password|wallet)\b|\b(?:seed|recovery) phrase\b/,
  /\b(?:flash player|browser|chrome|driver|critical|security) update\b.{0,15}\b(?:required|needed)\b/,
  /\byou(?:.ve| have)? (?:won|been (?:selected|chosen))\b|\bclaim your (?:free )?(?:prize|reward|gift)|\b(?:lucky|[\d,]+th) visitor\b/,
  /\b(?:press|click) .?allow\b|\bwin(?:dows)?(?: key)? ?\+ ?r\b/,
  near(
    /\b(?:ihr|su|votre|seu) (?:computer|konto|ordenador|equipo|ordinateur|compte|computador)\b/,
    30,
    /(?:infiziert|gesperrt|infectado|bloqueado|infecté|bloqué)/,
  ),
);

const SPAM = anyOf(
  /\b(?:viagra|cialis|levitra|tramadol|xanax|online pharmacy|without (?:a )?prescription|no prescription|diet pills)\b/,
  /\b(?:payday|fast|instant) loans?\b|\bno credit check\b|\bmake money (?:fast|online)\b|\bbinary options\b/,
  /\b(?:online|best|live) (?:casinos?|poker|slots|betting)\b|\bcasinos? (?:online|bonus)\b|\bfree spins\b|\bslot gacor\b/,
  /\breplica (?:watch|handbag|bag|rolex)|\b(?:cheap|discount) (?:replica|jerseys|pills|meds)\b/,
  /\bessay writing service\b|\bbuy (?:followers|backlinks|essays?)\b|\b(?:porn|escorts|hot singles)\b/,
);

const AD_LABEL = /^\W*(?:ads?|advert|advertisement|sponsored|promoted|anzeige|publicidad|publicité)\b/iu;
const AD_NAME =
  /^[#.](?:.*[-_])?(?:ads?|advert\w*|ad(?:sbygoogle|box|slot|unit|space|container|wrapper)|dfp|gpt|banner|sponsor(?:ed)?|promo|popunder)(?:$|[-_*])/;

const STUFFING = { leastTimes: 3, leastShare: 0.25 };

export function scamIn(text: string): 'fake-invoice' | 'fake-alert' | undefined {
  if (INVOICE.test(text)) return 'fake-invoice';
  return ALERT.test(text) ? 'fake-alert' : undefined;
}

export function isSpam(text: string): boolean {
  return SPAM.test(text);
}

/** Whether one word makes up much of a text, as in a list of search terms. */
export function isStuffed(text: string): boolean {
  const words = wordsOf(text);
  const counts = countBy(
    words.filter((word) => /^\D{4}/.test(word)),
    (word) => word,
  );
  return [...counts.values()].some(
    (times) => times >= Math.max(STUFFING.leastTimes, words.length * STUFFING.leastShare),
  );
}

export function isAdName(name: string): boolean {
  return AD_NAME.test(name);
}

export function callsItselfAnAd(text: string, names: readonly string[]): boolean {
  return AD_LABEL.test(text) || names.some(isAdName);
}
