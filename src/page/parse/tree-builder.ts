import { html, type Tokenizer, type TreeAdapter, type TreeAdapterTypeMap } from 'parse5';
import { getOrAdd } from '../../base/collections.js';
import { WrapwrightError } from '../../base/problem.js';
import { type Attribute, ElementNode, type PageNode, TextNode } from '../tree.js';
import { ShortcutParser } from './shortcuts.js';
import { SlicingTokenizer } from './tokenizer.js';

/** Tree construction looks through the open elements for each tag, so its cost grows with the square of the depth. */
export const MOST_DEPTH = 10_000;
/** Tags such as `<b>` that are left open are copied into each later block, so a small page can make any number. */
const MOST_ELEMENTS = 2_000_000;
/** Each element has the text of all that it holds, so text in records that are never closed is read over and over. */
const MOST_NESTED_CHARACTERS = 50_000_000;
/** Browsers nest no deeper, so no working page does. */
const SOUND_DEPTH = 512;

const COMMENT = new TextNode('');

type E = ElementNode;
type Types = TreeAdapterTypeMap<PageNode, E, PageNode, E, E, E, TextNode, TextNode, E, never>;

interface BuiltTree {
  root: ElementNode;
  /** A template's content is not among its children, as in a browser. */
  templates: ReadonlyMap<ElementNode, ElementNode>;
}

/** Builds the tree that a browser would, without comments and the doctype. The nodes are not numbered yet. */
export function buildTree(source: string): BuiltTree {
  const adapter = new Adapter();
  const parser = new ShortcutParser<Types>({ treeAdapter: adapter as unknown as TreeAdapter<Types> });
  adapter.tokenizer = new SlicingTokenizer(source, parser);
  parser.tokenizer = adapter.tokenizer as unknown as Tokenizer;
  adapter.tokenizer.run();
  for (const open of parser.openElements.items.slice(0, parser.openElements.stackTop + 1)) open.end = source.length;
  parser.document.end = source.length;
  return { root: parser.document, templates: adapter.templates };
}

function tooDeep(depth: number): WrapwrightError {
  return new WrapwrightError({
    code: 'page-too-deep',
    message: `The page nests its elements more than ${depth} deep.`,
    next: 'Look for a tag that is opened many times and never closed.',
  });
}

/** The part of parse5's tree adapter that parsing uses. */
class Adapter implements Partial<TreeAdapter<Types>> {
  tokenizer: SlicingTokenizer = undefined as never;
  readonly templates = new Map<ElementNode, ElementNode>();
  private mode = html.DOCUMENT_MODE.NO_QUIRKS;
  private depth = 0;
  private elements = 0;
  private nestedCharacters = 0;
  /** The attribute names of `<html>` and `<body>`, to which a repeated start tag adds. */
  private readonly adopted = new Map<ElementNode, Set<string>>();
  /** A comment is dropped, but the texts around it stay two nodes, as XPath counts them. */
  private readonly beforeComments = new Set<PageNode>();

  createDocument(): ElementNode {
    return new ElementNode('#document', []);
  }

  createDocumentFragment(): ElementNode {
    return new ElementNode('#fragment', []);
  }

  createElement(tag: string, namespace: string, attrs: Attribute[]): ElementNode {
    if (++this.elements > MOST_ELEMENTS) {
      throw new WrapwrightError({
        code: 'page-too-large',
        message: `The page has more than ${MOST_ELEMENTS} elements.`,
        next: 'Split it, or look for formatting tags that are never closed.',
      });
    }
    const element = new ElementNode(tag, attrs, namespace);
    element.start = this.tokenizer.tokenStart;
    element.end = this.tokenizer.position;
    return element;
  }

  createCommentNode(): TextNode {
    return COMMENT;
  }

  onItemPush(): void {
    if (++this.depth > MOST_DEPTH) throw tooDeep(MOST_DEPTH);
  }

  onItemPop(element: ElementNode): void {
    this.depth--;
    const { closingTag, position, tokenStart } = this.tokenizer;
    const isOwnEndTag = closingTag === element.tag || closingTag === element.tag.toLowerCase();
    element.end = isOwnEndTag ? position : Math.max(element.end, tokenStart);
  }

  appendChild(parent: ElementNode, node: PageNode): void {
    if (node === COMMENT) {
      const previous = parent.children.at(-1);
      if (previous?.isText) this.beforeComments.add(previous);
      return;
    }
    node.parent = parent;
    // An array that grows by push reserves sixteen places, and most elements have one child.
    if (parent.children.length) parent.children.push(node);
    else parent.children = [node];
  }

  insertBefore(parent: ElementNode, node: PageNode, reference: PageNode): void {
    node.parent = parent;
    parent.children.splice(parent.children.lastIndexOf(reference), 0, node);
  }

  insertText(parent: ElementNode, text: string): void {
    if (this.depth > SOUND_DEPTH) this.nestedCharacters += text.length * (this.depth - SOUND_DEPTH);
    if (this.nestedCharacters > MOST_NESTED_CHARACTERS) throw tooDeep(SOUND_DEPTH);
    const { children } = parent;
    const previous = children.length ? children[children.length - 1] : undefined;
    if (previous?.isText && !this.beforeComments.has(previous)) previous.data += text;
    else this.appendChild(parent, new TextNode(text));
  }

  insertTextBefore(parent: ElementNode, text: string, reference: PageNode): void {
    const previous = parent.children[parent.children.lastIndexOf(reference) - 1];
    if (previous?.isText && !this.beforeComments.has(previous)) previous.data += text;
    else this.insertBefore(parent, new TextNode(text), reference);
  }

  detachNode(node: PageNode): void {
    node.parent?.children.splice(node.parent.children.lastIndexOf(node), 1);
    node.parent = undefined;
  }

  adoptAttributes(element: ElementNode, attrs: Attribute[]): void {
    const names = getOrAdd(this.adopted, element, () => new Set(element.attrs.map(({ name }) => name)));
    for (const attr of attrs) if (names.size < names.add(attr.name).size) element.attrs.push(attr);
  }

  setTemplateContent(template: ElementNode, content: ElementNode): void {
    this.templates.set(template, content);
  }

  getTemplateContent(template: ElementNode): ElementNode {
    return this.templates.get(template) ?? template;
  }

  setDocumentType(): void {}

  setDocumentMode(_: ElementNode, mode: html.DOCUMENT_MODE): void {
    this.mode = mode;
  }

  getDocumentMode(): html.DOCUMENT_MODE {
    return this.mode;
  }

  getFirstChild(element: ElementNode): PageNode | null {
    return element.children[0] ?? null;
  }

  getChildNodes(element: ElementNode): PageNode[] {
    return element.children;
  }

  getParentNode(node: PageNode): ElementNode | null {
    return node.parent ?? null;
  }

  getAttrList(element: ElementNode): Attribute[] {
    return element.attrs;
  }

  getTagName(element: ElementNode): string {
    return element.tag;
  }

  getNamespaceURI(element: ElementNode): html.NS {
    return element.namespace as html.NS;
  }
}
