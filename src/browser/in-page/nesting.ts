interface NestingRules {
  /** The open elements at the start of a template's content. */
  inTemplate: number;
  /** The set of open elements, as bits, after `tag` has been opened too. */
  enter(open: number, tag: string): number;
  /** Whether the HTML parser would leave `child` where it stands. */
  fits(child: Node, parentTag: string, open: number): boolean;
  /** The tags to put around a stray child of a table's part, outermost first. */
  cellAround(parentTag: string): string[] | undefined;
  /** Equal for the parts of a table that may be siblings, and empty for all else. */
  tableLevel(node: Node): string;
}

/** Scripts can build trees that markup cannot express, such as a div in a p. These rules tell where. */
export function nestingRules(): NestingRules {
  const [P, LINK, BUTTON, FORM, ITEM, TERM, NOBR, TEMPLATE] = [1, 2, 4, 8, 16, 32, 64, 128];
  const HEADINGS = 'h1 h2 h3 h4 h5 h6';
  const bitsByTag = (...entries: [tags: string, bits: number][]): Map<string, number> => {
    const table = new Map<string, number>();
    for (const [tags, bits] of entries)
      for (const tag of tags.split(/\s+/)) table.set(tag, (table.get(tag) ?? 0) | bits);
    return table;
  };
  const selfClosing: [string, number][] = [
    ['p', P],
    ['a', LINK],
    ['button', BUTTON],
    ['form', FORM],
    ['li', ITEM],
    ['dd dt', TERM],
    ['nobr', NOBR],
  ];
  const opens = bitsByTag(...selfClosing);
  const closes = bitsByTag(...selfClosing, [
    `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure footer form
    ${HEADINGS} header hgroup hr li listing main menu nav ol pre search section summary table ul xmp`,
    P,
  ]);
  const shields = bitsByTag(
    ['applet caption marquee object td th', ~(FORM | TEMPLATE)],
    ['button', P],
    ['article aside blockquote details dl menu nav ol section ul', ITEM | TERM],
  );
  const setOf = (tags: string): Set<string> => new Set(tags.split(' '));
  const rows = setOf('tr script style template');
  const onlyChildren = new Map([
    ['table', setOf('caption colgroup col thead tbody tfoot tr script style template')],
    ['thead', rows],
    ['tbody', rows],
    ['tfoot', rows],
    ['tr', setOf('td th script style template')],
    ['colgroup', setOf('col template')],
    ['select', setOf('option optgroup hr script template')],
    ['optgroup', setOf('option script template')],
    ['option', setOf('script template')],
    ['head', setOf('base link meta noscript script style template title')],
  ]);
  const tableParts = setOf('caption colgroup col thead tbody tfoot tr td th');
  const headings = setOf(HEADINGS);
  const cellAround = (tag: string): string[] | undefined =>
    tag === 'tr' ? ['td'] : /^t(able|head|body|foot)$/.test(tag) ? ['tr', 'td'] : undefined;
  const staysInTable = (element: Element, open: number): boolean =>
    element.matches('input[type="hidden" i]') ||
    (element.localName === 'form' && !element.firstChild && !(open & (FORM | TEMPLATE)));

  return {
    inTemplate: TEMPLATE,
    cellAround,
    tableLevel(node): string {
      const tag = (node as Element).localName;
      return tableParts.has(tag) ? tag.replace(/^th$/, 'td').replace(/^(thead|tfoot|caption|colgroup)$/, 'tbody') : '';
    },
    enter: (open, tag) => (open & ~(shields.get(tag) ?? 0)) | (opens.get(tag) ?? 0),
    fits(child, parentTag, open): boolean {
      const allowed = onlyChildren.get(parentTag);
      if (child.nodeType === child.TEXT_NODE) {
        return !allowed || /^(select|opt)/.test(parentTag) || !/[^ \t\n\r\f]/.test(child.nodeValue ?? '');
      }
      if (child.nodeType !== child.ELEMENT_NODE) return true;
      const tag = (child as Element).localName;
      if (allowed)
        return allowed.has(tag) || (cellAround(parentTag) !== undefined && staysInTable(child as Element, open));
      return (
        !(open & (closes.get(tag) ?? 0)) && !tableParts.has(tag) && !(headings.has(tag) && headings.has(parentTag))
      );
    },
  };
}
