import { perNode } from '../../page/derived.js';
import { HEADING_TAGS, tagSet } from '../../page/tags.js';
import { attribute, childElements, descendants, type ElementNode, type PageNode, rawText } from '../../page/tree.js';
import { splitCamelCase, wordsOf } from '../../text/words.js';
import { noiseReason, rolesNamed } from './roles.js';

/** White space, an anchor and a wrapper may stand before a section's heading. */
const MOST_NODES_BEFORE_HEADING = 5;
const MOST_HEADING_NODES = 20;
const MOST_SECTION_NODES = 2000;
/** What generators put before or after a title to make a name of it. */
const AFFIX = /^(?:\d+|h|id|s|sec|sect|section|chapter|heading|title|user|content)$/;
const CONTROL_TAGS = tagSet('button form input textarea time');
const BODY_TAGS = tagSet('dl p pre table');
const LEAST_BODY_CHARACTERS = 40;

/** The heading that an element is, stands in or opens with. */
function headingOf(element: ElementNode): ElementNode | undefined {
  const { page, order, last, parent } = element;
  if (parent && HEADING_TAGS.has(parent.tag)) return parent;
  for (let next = order; next <= last && next <= order + MOST_NODES_BEFORE_HEADING; next++) {
    const node = page.nodes[next] as PageNode;
    if (!node.isText && HEADING_TAGS.has(node.tag)) return node;
  }
  return undefined;
}

function titleOf(heading: ElementNode): string[] {
  return heading.last - heading.order > MOST_HEADING_NODES ? [] : wordsOf(rawText(heading));
}

function repeats(name: string, title: readonly string[]): boolean {
  const words = wordsOf(splitCamelCase(name)).filter((word) => !AFFIX.test(word));
  return words.length > 0 && words.every((word) => title.includes(word) || title.includes(`${word}s`));
}

/** The form that sections share: their tag, and that of their heading. */
const formOf = (section: ElementNode, heading: ElementNode): string => `${section.tag} ${heading.tag}`;

/** The forms of the children that are named after a title which no one would take for noise. */
const titledFormsIn = perNode((parent: ElementNode): Set<string> => {
  const forms = new Set<string>();
  for (const child of childElements(parent)) {
    const heading = headingOf(child);
    const title = heading ? titleOf(heading) : [];
    const names = [attribute(child, 'id'), ...(attribute(child, 'class')?.split(' ') ?? [])];
    if (heading && !noiseReason(rolesNamed(title)) && names.some((name) => name && repeats(name, title)))
      forms.add(formOf(child, heading));
  }
  return forms;
});

/** A notice has a button, and comments have a box each. A section of a text has paragraphs, and stands among others. */
function isPlainSection(section: ElementNode, parent: ElementNode): boolean {
  if (section.last - section.order > MOST_SECTION_NODES) return false;
  const isBody = (node: PageNode): boolean => BODY_TAGS.has(node.tag) && rawText(node).length >= LEAST_BODY_CHARACTERS;
  const isInText = parent.tag === 'article' || parent.tag === 'main' || holdsParagraphs(parent);
  return isInText && section.children.some(isBody) && !descendants(section).some(({ tag }) => CONTROL_TAGS.has(tag));
}

const holdsParagraphs = perNode(
  ({ tag, children }: ElementNode): boolean => tag !== 'body' && children.some((child) => child.tag === 'p'),
);

/**
 * Manuals name each section after its title, so `id="cookies"` says what the text is about, and not that it is a
 * notice. Gives the element's names without such ones.
 */
export function withoutTitle(naming: string, element: ElementNode): string {
  const heading = headingOf(element);
  const { parent } = element;
  if (!heading || !parent) return naming;
  const isTitle = heading.order <= element.order;
  // The id is the name that is made from a title. A class is only if it is the one word.
  const candidates = [
    attribute(element, 'id'),
    attribute(element, 'aria-label'),
    ...(isTitle ? [] : [attribute(element, 'class')?.split(' ').at(-1)]),
  ];
  const title = titleOf(heading);
  const titled = candidates.filter((name) => name && repeats(name, title));
  if (!titled.length) return naming;
  const isSection = isTitle || titledFormsIn(parent).has(formOf(element, heading)) || isPlainSection(element, parent);
  return isSection
    ? titled.reduce<string>((rest, name) => `${rest} `.replaceAll(` ${name} `, ' ').trimEnd(), naming)
    : naming;
}
