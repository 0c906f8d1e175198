import { at } from '../../base/collections.js';
import { tagSet } from '../../page/tags.js';
import { attribute, type ElementNode, type PageNode } from '../../page/tree.js';
import { imageFault, MEDIA_TAGS } from './images.js';
import { type Judgement, visiblePart } from './judge.js';
import { namesOf } from './markup-names.js';
import { shownHeadline } from './metadata.js';
import { noiseReason, type RoleSet, roleSet, rolesNamed } from './roles.js';

/** An image belongs to the content if a kept block is at most this many blocks away. */
const IMAGE_REACH = 3;
/** A figure or a gallery stays with the content though its caption goes. */
const PICTURE_ROLES = roleSet('figure', 'caption');
const CELL_TAGS = tagSet('td th');

/** A subtree without kept text, as far as it has been entered. */
interface Branch {
  roles: RoleSet;
  link: ElementNode | undefined;
  hasText: boolean;
}

/** The verdict on blocks, carried over to every node of the page. Arrays are by a node's order. */
interface KeptNodes {
  kept: Uint8Array;
  /** The blocks, with the headline, which gives the rest its meaning. */
  shown: boolean[];
  /** Each image and player, with the reason if it goes. */
  media: Map<ElementNode, string | undefined>;
}

function markUpwards(marks: Uint8Array, start: PageNode): void {
  for (let node: PageNode | undefined = start; node && !marks[node.order]; node = node.parent) marks[node.order] = 1;
}

export function keptNodes({ outline, kept: keptBlocks }: Judgement): KeptNodes {
  const { page, blocks } = outline;
  const headline = shownHeadline(outline);
  const shown = keptBlocks.map((isKept, block) => isKept || block === headline?.index);
  const [kept, hasText] = [new Uint8Array(page.nodes.length), new Uint8Array(page.nodes.length)];
  for (const block of blocks) {
    for (const node of block.nodes) markUpwards(hasText, node);
    if (shown[block.index]) for (const node of visiblePart(block).nodes) markUpwards(kept, node);
  }

  const branches = new Map<PageNode | undefined, Branch>();
  const media = new Map<ElementNode, string | undefined>();
  let next = 0;
  for (const element of page.elements) {
    if (kept[element.order]) continue;
    const branch = enter(branches.get(element.parent), element, hasText[element.order] === 1);
    branches.set(element, branch);
    if (!MEDIA_TAGS.has(element.tag)) continue;
    while (next < blocks.length && at(at(blocks, next).nodes, 0).order < element.order) next++;
    const isNear = shown.slice(Math.max(0, next - IMAGE_REACH), next + IMAGE_REACH).includes(true);
    const isWithNoise = !isNear || (branch.hasText && (!(branch.roles & PICTURE_ROLES) || isTeaser(branch)));
    const reason = noiseReason(branch.roles) ?? imageFault(element, branch.link);
    media.set(element, reason ?? (isWithNoise ? 'outside the content' : undefined));
  }
  for (const [element, reason] of media) if (!reason) markUpwards(kept, element);

  // What has no text of its own, such as a line break, a space or a reading, goes the way of its parent.
  // So does a cell, since the others would move into its column.
  for (const node of page.nodes) {
    if (kept[node.order] || !node.parent || !kept[node.parent.order]) continue;
    if (node.isText) kept[node.order] = Number(!node.data.trim() || node.parent.tag === 'rt');
    else if (CELL_TAGS.has(node.tag)) kept[node.order] = 1;
    else kept[node.order] = Number(!hasText[node.order] && !media.has(node) && !noiseReason(rolesNamed(namesOf(node))));
  }
  return { kept, shown, media };
}

function enter(outer: Branch | undefined, element: ElementNode, hasText: boolean): Branch {
  return {
    roles: (outer?.roles ?? 0) | rolesNamed(namesOf(element)),
    link: element.tag === 'a' && attribute(element, 'href') !== undefined ? element : outer?.link,
    hasText: outer?.hasText ?? hasText,
  };
}

/** A linked picture beside text that goes is a teaser, even in a `<figure>`. */
function isTeaser({ link, roles }: Branch): boolean {
  return link !== undefined && (roles & roleSet('card', 'header')) !== 0;
}
