import { metaOf } from '../page/meaning/structured-data.js';
import { textOf } from '../page/text.js';
import { ancestors, attribute, closest, contains, type ElementNode, type Page, type PageNode } from '../page/tree.js';
import { isHidden } from '../page/visibility.js';
import { visibleText } from './layout.js';
import { isMost } from './measures.js';

// Pages that want something done before they show the one that was asked for. Their words are in any language, so
// they are known by how they are built.

const CONSENT = /cookie|consent|gdpr|куки|çerez|eväst|ciasteczk|クッキー|쿠키/i;
const PUZZLE = /challenge|captcha|turnstile|proof.?of.?work|(?<![a-z])pow[-_]|difficulty|crypto\.subtle/i;

const isInput = (element: ElementNode, types: RegExp): boolean =>
  element.tag === 'input' && types.test(attribute(element, 'type') ?? 'text');

const isButton = (element: ElementNode): boolean =>
  element.tag === 'button' || attribute(element, 'role') === 'button' || isInput(element, /^(submit|button)$/i);

function tellsOfConsent(node: PageNode): boolean {
  if (node.isText) return CONSENT.test(node.data) && !closest(node, ({ tag }) => tag === 'a');
  return node.tag === 'form' && node.attrs.some(({ value }) => CONSENT.test(value));
}

/** Whether the box that asks about cookies is the page's subject. A banner beside the content is not. */
export function asksForConsent(page: Page): boolean {
  const shown = (test: (element: ElementNode) => boolean): ElementNode[] =>
    page.elements.filter((element) => test(element) && !isHidden(element));
  const buttons = shown(isButton);
  const [heading] = shown(({ tag }) => tag === 'h1');
  const question = page.nodes.find((node) => tellsOfConsent(node) && !isHidden(node));
  const box = question && ancestors(question).find((above) => buttons.some((button) => contains(above, button)));
  if (!box || shown((element) => contains(box, element) && isInput(element, /^(text|search|password)$/i)).length)
    return false;
  return heading ? contains(box, heading) : isMost(textOf(box).length, visibleText(page).length);
}

/** Whether a short page runs a puzzle, or hides from search engines while a script or a button leads on. */
export function isGate(page: Page): boolean {
  const { elements } = page;
  // A site's own page has its menu, and may have a captcha on a form.
  if (elements.some((element) => element.tag === 'nav' || element.tag === 'textarea')) return false;
  const hasScript = elements.some(({ tag }) => tag === 'script');
  const isUnlisted = /noindex/i.test(metaOf(page, 'robots') ?? '');
  // A page that says nothing is an app that has not started.
  return (
    visibleText(page) !== '' &&
    (isUnlisted ? hasScript || elements.some(isButton) : hasScript && PUZZLE.test(page.html))
  );
}
