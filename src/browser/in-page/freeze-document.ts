import { escapeMarkup, formState, writeAttributes } from './attributes.js';
import { type Look, lookReader, type TagLists } from './look.js';
import { nestingRules } from './nesting.js';
import { drawnChildren, registry } from './registry.js';

interface FreezeRequest {
  tags: TagLists;
  /** The elements of the child frames. */
  frames: Node[];
  /** Empty for the main frame. The names of the scopes inside a frame start with its own. */
  scope: string;
}

interface FrozenDocument {
  html: string;
  url: string | undefined;
  charset: string;
  base: string;
  /** Pairs of an element's id and the offset of its start tag, joined by commas: one string crosses fastest. */
  places: string;
  /** Where the content of each child frame belongs, with the attributes for its holder. */
  holes: { frame: number; offset: number; record: string; shielded: boolean }[];
  /** The ids of the shadow hosts, by the name of their scope. */
  hosts: [scope: string, id: number][];
}

/** Writes the document as it is drawn, as markup that parses back to the same tree. */
export function freezeDocument({ tags, frames, scope }: FreezeRequest): FrozenDocument {
  const HTML = 'http://www.w3.org/1999/xhtml';
  const POLICY = "script-src 'none'; frame-src 'none'; object-src 'none'";
  const ADDED_TO_HEAD =
    '<meta charset="utf-8" data-ww-added>' +
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}" data-ww-added>`;
  // A template's content is parsed afresh, and as a shadow root it is put back in place when the page is read.
  const SHIELD = '<template shadowrootmode="open" data-ww-shield>';
  const { idOf, replay, restored, trace } = registry();
  const lookOf = lookReader(tags);
  const nesting = nestingRules();
  const voidTags = new Set(tags.void);
  const rawTags = new Set([...tags.code, 'xmp']);
  const frozen: FrozenDocument = {
    html: '',
    url: replay ? replay.url : location.href,
    charset: document.characterSet,
    base: document.baseURI,
    places: '',
    holes: [],
    hosts: [],
  };
  const places: number[] = [];
  let html = '';

  const isLeftOut = (element: Element, parent: Element): boolean => {
    const tag = element.localName;
    if (element.hasAttribute('data-ww-ignore') || tag.startsWith('x-pw-')) return true;
    if (scope && (tag === 'base' || (parent === document.head && tag !== 'script'))) return true;
    if (tag === 'meta') return element.matches('[charset], [http-equiv="content-type" i], [data-ww-added]');
    // HTML straight inside a drawing is never drawn, and would end the drawing when parsed.
    return (
      parent.namespaceURI === 'http://www.w3.org/2000/svg' &&
      element.namespaceURI === HTML &&
      parent.localName !== 'foreignObject'
    );
  };

  const childrenOf = (element: Element): Node[] => {
    const kept = restored?.holders.get(element);
    const isValid = kept && (kept.validFor === undefined || kept.validFor === element.textContent);
    return isValid ? kept.children : drawnChildren(element);
  };

  const writtenTag = (element: Element): string => {
    const tag = element.localName;
    if (tag === 'html' || tag === 'head' || tag === 'body' || tag === 'frameset') {
      const isOutermost =
        element === document.documentElement || element === document.head || element === document.body;
      if (scope || !isOutermost) return `ww-${tag}`;
      return tag === 'frameset' ? 'body' : tag;
    }
    if (tag === 'frame') return 'iframe';
    if (tag === 'plaintext') return 'pre';
    return /^[a-z]/i.test(tag) ? tag : 'span';
  };

  const rawText = (element: Element, tag: string): string => {
    const text = tag === 'template' || tag === 'iframe' ? '' : (element.textContent ?? '');
    if (tag !== 'script') return text.replace(new RegExp(`</(?=${tag})`, 'gi'), '<\\/');
    // This escape means the same in JSON and in a script's strings.
    return /<\/?script/i.test(text) ? text.replace(/<(?=\/?script)/gi, '\\u003c') : text;
  };

  const writeChildren = (element: Element, tag: string, look: Look, open: number, isScoped: boolean): void => {
    let children = childrenOf(element).filter(
      (child) => child.nodeType !== child.ELEMENT_NODE || !isLeftOut(child as Element, element),
    );
    const fits = (child: Node): boolean => element.namespaceURI !== HTML || nesting.fits(child, tag, open);
    if (tag === 'head') children = children.filter(fits);
    const allFit = children.every(fits);
    const elements = allFit ? [] : children.filter((child) => child.nodeType === child.ELEMENT_NODE);
    const cell = elements.some(fits) ? nesting.cellAround(tag) : undefined;
    const isShielded = !allFit && !cell;
    // The first tag in a template decides which parts of a table it takes.
    const partsClash = cell !== undefined || new Set(elements.map(nesting.tableLevel)).size > 1;
    if (isShielded) html += SHIELD;
    let followsText = false;
    for (const child of children) {
      const isText = child.nodeType === child.TEXT_NODE;
      if (isText ? !child.nodeValue : child.nodeType !== child.ELEMENT_NODE) continue;
      const around = cell && !fits(child) ? cell : undefined;
      const needsOwnShield = partsClash && (isShielded || around) && nesting.tableLevel(child);
      if (around) html += `<${around.join('><')}>`;
      if (needsOwnShield) html += `<ww-part>${SHIELD}`;
      if (isText) html += (followsText ? '<!---->' : '') + escapeMarkup(child.nodeValue ?? '', /[&<\r]/g);
      else writeElement(child as Element, look, isShielded || needsOwnShield ? nesting.inTemplate : open, isScoped);
      if (needsOwnShield) html += '</template></ww-part>';
      if (around) html += `</${[...around].reverse().join('></')}>`;
      followsText = isText;
    }
    if (isShielded) html += '</template>';
  };

  const writeElement = (element: Element, parentLook: Look | undefined, open: number, isScoped: boolean): void => {
    const tag = writtenTag(element);
    const copy = restored?.copies.get(element);
    const look = copy && parentLook ? { ...parentLook, record: copy.record } : lookOf(element, parentLook);
    const id = copy?.id ?? idOf(element);
    const frame = tag === 'iframe' ? frames.indexOf(element) : -1;
    let changes = formState(element);
    if (tag === 'iframe') changes = { srcdoc: null };
    // Flattened, these would style the whole page.
    if (isScoped && (tag === 'style' || tag === 'link')) changes = { media: 'not all' };
    if (element.shadowRoot) {
      const name = `${scope}s${frozen.hosts.length}`;
      frozen.hosts.push([name, id]);
      changes = { 'data-ww-scope': name };
    }
    if (trace && !parentLook) changes = { 'data-ww-trace': trace };
    const record = /^ww-(html|body)$/.test(tag) && !replay ? `d:block;${look.record}`.replace(/;$/, '') : look.record;
    const computed = tag === 'ww-head' ? 'd:none' : record;
    if (id >= 0) places.push(id, html.length);
    html += `<${tag}${copy?.attributes ?? writeAttributes(element, changes)}${computed && ` data-ww="${computed}"`}>`;
    const isHtml = element.namespaceURI === HTML;
    if (isHtml && voidTags.has(tag)) return;
    if (tag === 'head') html += ADDED_TO_HEAD;
    if (isHtml && rawTags.has(tag)) {
      html += rawText(element, tag);
    } else if (isHtml && (tag === 'textarea' || tag === 'title')) {
      const text = tag === 'title' ? (element.textContent ?? '') : (element as HTMLTextAreaElement).value;
      html += (tag === 'textarea' && text[0] === '\n' ? '\n' : '') + escapeMarkup(text, /[&<\r]/g);
    } else {
      // The parser drops the first line break of these.
      if ((tag === 'pre' || tag === 'listing') && element.firstChild?.nodeValue?.[0] === '\n') html += '\n';
      writeChildren(element, tag, look, nesting.enter(open, tag), isScoped || element.shadowRoot !== null);
    }
    html += `</${tag}>`;
    if (frame < 0) return;
    const unseen = look.removed ? 'd:none' : `d:block${look.visibility === 'visible' ? '' : ';v:hidden'}`;
    frozen.holes.push({ frame, offset: html.length, record: unseen, shielded: open !== 0 });
  };

  const root = document.documentElement;
  const isBlankFrame = scope && !document.body?.firstChild;
  if (!scope && document.compatMode === 'CSS1Compat') html += '<!DOCTYPE html>';
  if (root && !isBlankFrame) writeElement(root, undefined, 0, scope !== '');
  return { ...frozen, html, places: places.join() };
}
