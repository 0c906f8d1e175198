import type { Draft } from '../../jobs/draft/draft.js';
import { shortSelector } from '../../learner/explain/selectors.js';
import { overlaps, spanOf } from '../../page/span.js';
import { textOf } from '../../page/text.js';
import { attribute, type ElementNode, type Page } from '../../page/tree.js';
import { absoluteUrl } from '../../page/urls.js';
import { isHidden } from '../../page/visibility.js';
import { textKey } from '../../text/spaces.js';
import { addExample } from '../../wrapper/edit.js';
import type { Pattern } from '../../wrapper/patterns.js';
import { setWayTo } from './marking.js';
import { fieldName } from './naming.js';
import { addField } from './new-field.js';
import { type Finding, type Reading, readingOf } from './reading.js';

/** The field that gives this value already. */
function fieldGiving(reading: Reading, { element, value, attribute }: Finding): Pattern | undefined {
  const text = textKey(value ?? textOf(element));
  return reading.patterns.find(
    (pattern) =>
      !pattern.isRecord &&
      pattern.attribute === attribute &&
      reading
        .found(pattern.path)
        .some((one) =>
          attribute ? one.first.order === element.order : overlaps(one, spanOf(element)) && textKey(one.text) === text,
        ),
  );
}

/** A field of the same name that has no example on this page. Unless it finds nothing there, "text" says too little. */
function namesakeOf(draft: Draft, reading: Reading, finding: Finding): Pattern | undefined {
  const wanted = fieldName(finding);
  return reading.patterns.find(({ name, path, isRecord, attribute }) => {
    const isMarked = draft.current.marks
      .get(path)
      ?.positives.some(({ page }) => page.html === finding.element.page.html);
    const isOther = isMarked || (name === 'text' && reading.found(path).length > 0);
    return name === wanted && !isRecord && attribute === finding.attribute && !isOther;
  });
}

/** Makes a value an example of the field that it belongs to, or of a new one, and gives that field's path. */
export function addFinding(draft: Draft, finding: Finding): string {
  const { element, value } = finding;
  const reading = readingOf(draft.current, element.page);
  const known = fieldGiving(reading, finding) ?? namesakeOf(draft, reading, finding);
  return draft.edit((document, nameOf) => {
    setWayTo(document, draft.current, element.page);
    const path = known?.path ?? addField(document, reading, finding);
    addExample(document, path, { page: nameOf(element.page), select: shortSelector(element), value });
    return path;
  });
}

const withoutFragment = (address: string): string => address.replace(/#.*/s, '');

/** The field that gives a page's link to an address, which is added if need be. None if there is no such link. */
export function linkFieldTo(draft: Draft, page: Page, address: string): string | undefined {
  const leadsThere = (element: ElementNode): boolean => {
    const href = element.tag === 'a' ? attribute(element, 'href') : undefined;
    return Boolean(href) && withoutFragment(absoluteUrl(element, href ?? '')) === withoutFragment(address);
  };
  const links = page.elements.filter((element) => leadsThere(element) && !isHidden(element));
  const findings = links.map((element) => ({ element, attribute: 'href' }));
  const reading = readingOf(draft.current, page);
  const known = findings.map((finding) => fieldGiving(reading, finding)).find(Boolean);
  // A picture often has the same link as the title, which more records have.
  const best = findings.find(({ element }) => textOf(element)) ?? findings[0];
  return known?.path ?? (best && addFinding(draft, best));
}
