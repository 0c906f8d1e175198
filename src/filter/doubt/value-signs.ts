import { mean } from '../../base/collections.js';
import { captionOf, differs, factOf, headerOf, isOtherCaption, keyOf } from '../../page/meaning/keys.js';
import { asLabel } from '../../page/meaning/labels.js';
import { isCell, widthOf } from '../../page/meaning/tables.js';
import type { Span } from '../../page/span.js';
import { textOf } from '../../page/text.js';
import { closest, type PageNode } from '../../page/tree.js';
import { phraseIn, startsWithPhrase } from '../../text/phrases.js';
import { HAS_WORD, keywordsOf } from '../../text/words.js';
import { featuresIn } from '../decision-tree.js';
import { siteOf } from '../features/attributes.js';
import type { Filter } from '../filter.js';
import type { Instance, Target } from '../instance.js';
import { digitShare, fitsShape, isNumeric, type Shape } from '../shape.js';
import type { Sign, Signs } from './signs.js';
import { traitsOf } from './traits.js';

// The signs that a candidate shows by itself, against what its filter remembers of the examples.

/** From 0 for no excess towards 1, and a half at twice as much. */
const excess = (amount: number, most: number): number => (amount > most ? 1 - most / amount : 0);

export function shapeSigns(text: string, shape: Shape | undefined): Signs {
  if (!shape) return text ? { fits: 1 } : {};
  if (!HAS_WORD.test(text)) return { noWord: 1 };
  const { length, digits } = shape;
  const share = digitShare(text);
  return {
    fits: Number(fitsShape(text, shape, share)),
    noDigit: Number(isNumeric(shape) && !share),
    otherDigits: Math.max(digits[0] - share, share - digits[1], 0),
    longer: excess(text.length, length[1]) ** 2,
    shorter: excess(length[0], text.length) ** 2,
  };
}

function spansColumns(node: PageNode): boolean {
  const cell = closest(node, isCell);
  return cell !== undefined && widthOf(cell) > 1;
}

type Reader = (signs: Signs, candidate: Instance, scope: Span) => void;

export function compileLabelSigns({ voters, key, caption, site, otherColumns }: Filter, target: Target): Reader {
  const tests = voters.flatMap((voter) => ('tree' in voter ? featuresIn(voter.tree) : []));
  const headers = tests.flatMap(({ feature, value }) => (feature === 'column' ? value : []));
  const isKnownHeader = (header: string): boolean =>
    headers.some((own) => own === header || keywordsOf(own).some((word) => header.includes(word)));
  const compare = (label: string | undefined, isOther: boolean): Signs =>
    label === undefined ? {} : { [isOther ? 'otherLabel' : 'sameLabel']: 1 };

  const isPaging = target.attribute === 'href' && key !== undefined && startsWithPhrase(key, 'next', 'more');

  const byLabel = (node: PageNode, scope: Span): Signs => {
    if (site !== undefined) return compare(siteOf(node), differs(siteOf(node), site));
    if (caption !== undefined) return compare(captionOf(node, scope), isOtherCaption(captionOf(node, scope), caption));
    if (key === undefined) return {};
    const label = keyOf(node, scope, target) ?? (target.attribute ? undefined : factOf(node, scope)?.label);
    return compare(label, differs(label, key));
  };

  return (signs, { first: node }, scope) => {
    Object.assign(signs, byLabel(node, scope));
    // The links of a pager share their classes, so on the last page only its words tell "Previous" from "Next".
    if (isPaging && signs.otherLabel && !phraseIn(textOf(node), 'next', 'more')) signs.nameFor = 0;
    // A cell that spans the examples' column and another is the value of both.
    if (signs.headerFor && spansColumns(node)) return;
    const cell = (otherColumns || headers.length > 0) && headerOf(node, scope);
    const header = cell ? asLabel(textOf(cell)) : '';
    if (otherColumns?.includes(header)) signs.otherColumn = 1;
    else if (header && headers.length && !isKnownHeader(header)) signs.newColumn = 1;
  };
}

/** The share of a kind's classes, as in `p.price.large`, that another kind has. Without any, the tag counts. */
function shareKept(kind: string, other: string): number {
  const [[tag, ...classes], [otherTag, ...own]] = [kind.split('.'), other.split('.')];
  return classes.length ? mean(classes.map((name) => Number(own.includes(name)))) : Number(tag === otherTag);
}

export function compileTraitSigns({ traits }: Filter): Reader {
  const known = new Set(traits);
  const kinds = [...known].filter((trait) => !trait.includes(' '));
  return (signs, candidate, scope) => {
    if (!traits) return;
    const own = traitsOf(candidate, scope);
    for (const [sign, trait] of Object.entries(own)) if (trait && !known.has(trait)) signs[sign as Sign] = 1;
    if (!signs.otherMarkup) return;
    // "Featured" and "sold out" add a class, and leave the thing what it is.
    const kept = Math.max(...kinds.map((kind) => shareKept(kind, own.otherMarkup || '')), 0);
    signs[known.has(candidate.first.tag) ? 'firstClass' : 'extraClass'] = kept;
    signs.otherMarkup = 1 - kept;
  };
}
