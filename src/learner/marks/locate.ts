import { distinct } from '../../base/collections.js';
import type { KeyPath } from '../../base/schema-problems.js';
import { quote } from '../../base/wording.js';
import { readSpan } from '../../filter/candidates.js';
import { compileCut } from '../../filter/cut.js';
import { describeNode, lineOf } from '../../page/markup.js';
import { dataAt, dataKeys } from '../../page/meaning/structured-data.js';
import { covers, spanOf } from '../../page/span.js';
import { textOf } from '../../page/text.js';
import {
  attribute,
  closest,
  descendants,
  type ElementNode,
  isElement,
  type Page,
  type PageNode,
} from '../../page/tree.js';
import { absoluteUrl, isUrlAttribute } from '../../page/urls.js';
import { isHidden } from '../../page/visibility.js';
import { textKey } from '../../text/spaces.js';
import { snapshotName } from '../../wrapper/fingerprint.js';
import type { ExampleDefinition } from '../../wrapper/format.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { closestValue } from './closest-value.js';
import type { Fault, Mark, Marks, Place } from './marks.js';
import { preferred, textPlaces } from './text-places.js';

/** The snapshots that examples point at. */
export interface Snapshots {
  /** By the name that examples use, such as `snapshots/page-1.html`. */
  pages: ReadonlyMap<string, Page>;
  /** The matches of a CSS, XPath or Playwright selector on the named page. */
  select(name: string, selector: string): PageNode[];
}

function attributePlaces(page: Page, name: string, value: string): Place[] {
  const key = textKey(value);
  const places = page.elements.flatMap((element) => {
    const raw = attribute(element, name);
    if (raw === undefined) return [];
    const isWhole =
      textKey(raw) === key || (isUrlAttribute(name) && absoluteUrl(element, raw) === absoluteUrl(element, value));
    return isWhole || textKey(raw).includes(key) ? [{ ...spanOf(element), isWhole }] : [];
  });
  const best = preferred(places, ({ isWhole }) => isWhole);
  return preferred(best, ({ first }) => !isHidden(first));
}

function isStated(page: Page, value: string, isList: boolean): boolean {
  const key = textKey(value);
  return dataKeys(page).some((name) => dataAt(page, name, isList).some(({ text }) => textKey(text).includes(key)));
}

/** A link's text or an image's frame stands for the nearest element that has the attribute. */
function carrierOf(node: PageNode, name: string): PageNode {
  const carries = (element: ElementNode): boolean => attribute(element, name) !== undefined;
  return [node, ...descendants(node)].filter(isElement).find(carries) ?? closest(node, carries) ?? node;
}

interface Entry {
  definition: ExampleDefinition;
  keyPath: KeyPath;
  name: string;
  page: Page;
  isNegative: boolean;
}

class Locator {
  readonly faults: Fault[] = [];

  constructor(
    private readonly pattern: Pattern,
    private readonly snapshots: Snapshots,
  ) {}

  entries(list: 'examples' | 'negatives'): Entry[] {
    const names = [...this.snapshots.pages.keys()];
    return (this.pattern.definition[list] ?? []).flatMap((definition, index) => {
      const keyPath = [...this.pattern.keyPath, list, index];
      const name = snapshotName(definition.page, names);
      const page = name && this.snapshots.pages.get(name);
      if (name && page) return [{ definition, keyPath, name, page, isNegative: list === 'negatives' }];
      const message = definition.page
        ? `there is no snapshot ${quote(definition.page, 200)}.`
        : 'the example names no page.';
      const next = names.length ? `Set "page" to one of: ${names.join(', ')}.` : 'Add one with the "snapshot" command.';
      return this.fault('snapshot-not-found', [...keyPath, 'page'], message, next);
    });
  }

  marks(entry: Entry): Mark[] {
    const { select, value } = entry.definition;
    const selected = [select ?? []].flat().flatMap((selector, index) => this.selection(entry, selector, index));
    if (value === undefined) return selected.flatMap(({ node, keyPath }) => this.nodeMark(entry, node, keyPath));
    if (select !== undefined && !selected.length) return [];
    const within = selected.map(({ node }) => spanOf(node));
    const isSelected = (place: Place): boolean => select === undefined || within.some((span) => covers(span, place));
    const known = new Map<string, Place[]>();
    return [value].flat().flatMap((text, index) => {
      const { attribute: name } = this.pattern;
      const places =
        known.get(text) ??
        (name
          ? attributePlaces(entry.page, name, text).filter(isSelected)
          : textPlaces(entry.page, text, this.pattern, isSelected));
      known.set(text, places);
      return this.valueMark(entry, text, places, [...entry.keyPath, 'value', index]);
    });
  }

  private selection(
    { name, keyPath: entry }: Entry,
    selector: string,
    index: number,
  ): { node: PageNode; keyPath: KeyPath }[] {
    const keyPath = [...entry, 'select', index];
    const nodes = this.snapshots.select(name, selector);
    if (nodes.length) return nodes.map((node) => ({ node, keyPath }));
    const message = `${quote(selector, 200)} selects nothing on ${name}.`;
    return this.fault(
      'example-not-found',
      keyPath,
      message,
      'Open the snapshot in a browser and try the selector there.',
    );
  }

  private nodeMark({ page, name, keyPath: entry, isNegative }: Entry, node: PageNode, keyPath: KeyPath): Mark[] {
    const { attribute: wanted, isRecord, definition } = this.pattern;
    const span = spanOf(wanted && !isNegative ? carrierOf(node, wanted) : node);
    const text = isNegative ? '' : readSpan(span, this.pattern);
    const [value = ''] = compileCut({ cut: definition.match })(text);
    if (value || isRecord || isNegative) {
      return [{ page, value, places: [{ ...span, isWhole: true }], isExact: true, entry, keyPath }];
    }
    const lack = text ? 'has no text that "match" matches' : `has no ${wanted ? `attribute ${quote(wanted)}` : 'text'}`;
    const message = `${describeNode(node)} on ${name}, line ${lineOf(node)}, ${lack}.`;
    return this.fault(
      'example-empty',
      keyPath,
      message,
      'Select another element, or name what to read with "attribute".',
    );
  }

  private valueMark(
    { page, name, keyPath: entry, definition }: Entry,
    typed: string,
    places: Place[],
    keyPath: KeyPath,
  ): Mark[] {
    const [place] = places;
    const whole = this.pattern.attribute && place?.isWhole ? readSpan(place, this.pattern) : typed;
    // With `match`, an example may be the text before or after the cut.
    const [value = whole] = place?.isWhole ? compileCut({ cut: this.pattern.definition.match })(whole) : [];
    const mayBeStated = !this.pattern.isRecord && !this.pattern.attribute && definition.select === undefined;
    if (textKey(typed) && (place || (mayBeStated && isStated(page, value, this.pattern.many)))) {
      return [{ page, value, places, isExact: false, entry, keyPath }];
    }
    const where = definition.select === undefined ? `on ${name}` : `in the selection on ${name}`;
    return this.fault(
      'example-not-found',
      keyPath,
      `${quote(typed)} is not ${where}.`,
      closestValue(page, this.pattern, typed),
    );
  }

  private fault(code: string, keyPath: KeyPath, message: string, next: string): never[] {
    this.faults.push({ code, pattern: this.pattern.path, keyPath, message, next });
    return [];
  }
}

/** Finds a pattern's examples and negatives on their snapshots. What is not found is named and left out. */
export function locateMarks(pattern: Pattern, snapshots: Snapshots): { marks: Marks; faults: Fault[] } {
  const locator = new Locator(pattern, snapshots);
  const examples = locator.entries('examples').map((entry) => {
    const faultsBefore = locator.faults.length;
    const marks = locator.marks(entry);
    // With one example left out, the rest of its list is no longer all.
    return { marks, page: entry.page, isComplete: entry.definition.all && locator.faults.length === faultsBefore };
  });
  const marks = {
    positives: examples.flatMap((example) => example.marks),
    negatives: locator.entries('negatives').flatMap((entry) => locator.marks(entry)),
    complete: new Set(distinct(examples.filter(({ isComplete }) => isComplete).map(({ page }) => page))),
  };
  return { marks, faults: locator.faults };
}

/** How a mark is named in a message. */
export function describeMark({ value, places: [place] }: Mark): string {
  if (value || !place) return quote(value);
  return `${describeNode(place.first)} (${quote(textOf(place.first), 30)})`;
}
