import { registry } from './registry.js';

export interface TagLists {
  block: string[];
  code: string[];
  hidden: string[];
  void: string[];
}

/** What an element hands down to its children. */
export interface Look {
  removed: boolean;
  visibility: string;
  colour: string;
  weight: string;
  size: string;
  struck: boolean;
  /** The element's own entries, as src/page/frozen.ts reads them. */
  record: string;
}

export function shownAs(element: Element): string {
  const { display, visibility } = getComputedStyle(element);
  return `${display} ${visibility}`;
}

/** Gives a function that works out an element's look from its parent's. The root has no parent. */
export function lookReader(tags: TagLists): (element: Element, parent?: Look) => Look {
  const [blockTags, codeTags, hiddenTags] = [new Set(tags.block), new Set(tags.code), new Set(tags.hidden)];
  const records = registry().replay?.records;
  const top: Look = {
    removed: false,
    visibility: 'visible',
    colour: '',
    weight: '',
    size: '',
    struck: false,
    record: '',
  };

  const asHex = (colour: string): string => {
    const channels = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour)?.slice(1);
    return channels ? `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}` : colour;
  };

  const displayEntry = (element: Element, display: string): string => {
    const tag = element.localName;
    // The browser gives these a display although it never draws their content.
    if (hiddenTags.has(tag) && (tag === 'area' || element.namespaceURI === 'http://www.w3.org/2000/svg')) return '';
    const isHiddenByDefault =
      hiddenTags.has(tag) ||
      element.hasAttribute('hidden') ||
      (tag === 'input' && (element as HTMLInputElement).type === 'hidden') ||
      (tag === 'dialog' && !element.hasAttribute('open'));
    if (display === 'none') return isHiddenByDefault ? '' : ';d:none';
    const isBlock = /^(block|flex|grid|table|list-item|flow-root|-webkit-box)/.test(display);
    if (isHiddenByDefault) return isBlock ? ';d:block' : ';d:inline';
    return isBlock && !blockTags.has(tag) ? ';d:block' : '';
  };

  const computed = (element: Element, parent: Look): Look => {
    const tag = element.localName;
    // Styles inside a removed subtree are slow to compute, and nobody sees them.
    if (parent.removed || (codeTags.has(tag) && tag !== 'iframe')) return { ...parent, removed: true, record: '' };
    const style = getComputedStyle(element);
    // Fallback content, as in a video, has no style at all.
    const display = style.display || 'none';
    const isPage = tag === 'html' || tag === 'body';
    let record = isPage ? '' : displayEntry(element, display);
    if (display === 'none' && !isPage) return { ...parent, removed: true, record: record.slice(1) };
    const { visibility, color: colour, fontWeight: weight, fontSize: size } = style;
    const struck = parent.struck || style.textDecorationLine.includes('line-through');
    if (visibility !== parent.visibility && !isPage) record += visibility === 'visible' ? ';v:visible' : ';v:hidden';
    if (colour !== parent.colour) record += `;c:${asHex(colour)}`;
    if (weight !== parent.weight) record += `;w:${weight}`;
    if (size !== parent.size) record += `;s:${Math.round(Number.parseFloat(size))}`;
    if (struck !== parent.struck) record += ';l:1';
    return { removed: false, visibility, colour, weight, size, struck, record: record.slice(1) };
  };

  return (element, parent = top) => {
    const look = computed(element, parent);
    const stored = records?.get(element);
    if (stored && stored.shownAs === shownAs(element)) look.record = stored.record;
    return look;
  };
}
