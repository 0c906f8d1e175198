import { distinct } from '../../base/collections.js';
import { isInMargin } from '../../page/meaning/margins.js';
import { CODE_TAGS } from '../../page/tags.js';
import { ancestors, attribute, classesOf, type Page, type PageNode } from '../../page/tree.js';
import { absoluteUrl } from '../../page/urls.js';
import { collapseSpaces } from '../../text/spaces.js';

const LONGEST_TEXT = 40;
const MOST_SIGNS = 100;
/** Signs that keep causing needless sign-ins are set aside for the rest of the run. */
const MOST_FALSE_ALARMS = 2;

/** What tells a signed-in page from a signed-out one, on a site that shows its pages to anybody. */
export interface Signs {
  signedIn: string[];
  signedOut: string[];
  /** The one page that they hold for, if the two states differ only in its content. */
  onlyAt?: string | undefined;
  /** Whether pages link to the sign-in page even for somebody who is signed in. */
  alwaysLinksToLogin: boolean;
}

export const NO_SIGNS: Signs = { signedIn: [], signedOut: [], alwaysLinksToLogin: false };

/** Parts with digits are ids and tokens. */
function placeOf(address: string): string {
  const url = URL.parse(address);
  return url ? url.host + url.pathname.replace(/[^/]*\d[^/]*/g, '*').replace(/\/$/, '') : '';
}

/** A short text, where a link or a form leads, or the classes of the page as a whole. */
function marksOf(node: PageNode): string[] {
  if (node.isText) {
    const text = CODE_TAGS.has(node.parent.tag) ? '' : collapseSpaces(node.data);
    return text && text.length <= LONGEST_TEXT && !/\d/.test(text) ? [`text ${text}`] : [];
  }
  if (node.tag === 'html' || node.tag === 'body') return classesOf(node).map((name) => `class ${name}`);
  const target = /^(a|form)$/.test(node.tag) && attribute(node, node.tag === 'a' ? 'href' : 'action');
  return target && !target.startsWith('#') ? [linkTo(absoluteUrl(node, target))] : [];
}

const linkTo = (address: string): string => `link ${placeOf(address)}`;

/** What all pages of a site share: the header, menus and footer. */
export function isInFrame(node: PageNode): boolean {
  const around = ancestors(node);
  const isHeader = (): boolean =>
    around.some((above) =>
      /header|banner|top-?bar/i.test(`${above.tag} ${attribute(above, 'id')} ${attribute(above, 'class')}`),
    );
  return (
    /^(html|body)$/.test(node.tag) ||
    (!around.some(({ tag }) => tag === 'main' || tag === 'article') && (isInMargin(around) || isHeader()))
  );
}

/** Compares one address as a visitor sees it with the same address after signing in. */
function differenceOf(signedOut: Page, signedIn: Page): Omit<Signs, 'alwaysLinksToLogin'> | undefined {
  const only = (page: Page, other: Page, isWanted: (node: PageNode) => boolean): string[] => {
    const shared = new Set(other.nodes.flatMap(marksOf));
    const own = page.nodes.flatMap((node) => marksOf(node).filter((mark) => !shared.has(mark) && isWanted(node)));
    return distinct(own).slice(0, MOST_SIGNS);
  };
  const among = (isWanted: (node: PageNode) => boolean, onlyAt?: string): ReturnType<typeof differenceOf> => {
    const signs = {
      signedIn: only(signedIn, signedOut, isWanted),
      signedOut: only(signedOut, signedIn, isWanted),
      onlyAt,
    };
    return signs.signedIn.length || signs.signedOut.length ? signs : undefined;
  };
  return among(isInFrame) ?? among(() => true, signedIn.url);
}

/** Takes a page from just after a sign-in, and the same page from before it unless the site turned visitors away. */
export function learnSigns(known: Signs, loginUrl: URL, signedIn: Page, signedOut: Page | undefined): Signs {
  return {
    ...((signedOut && differenceOf(signedOut, signedIn)) ?? known),
    alwaysLinksToLogin: known.alwaysLinksToLogin || signedIn.nodes.flatMap(marksOf).includes(linkTo(loginUrl.href)),
  };
}

/** Notices a session that has died, where the site then answers with its public page. */
export class SessionWatch {
  readonly #refuted = new Set<Signs>();

  constructor(readonly loginUrl: URL) {}

  suspects(page: Page, signs: Signs): boolean {
    if (page.isJson || this.#refuted.size >= MOST_FALSE_ALARMS) return false;
    const { signedIn, signedOut, onlyAt, alwaysLinksToLogin } = signs;
    const marks = new Set(page.nodes.flatMap(marksOf));
    if (!alwaysLinksToLogin && marks.has(linkTo(this.loginUrl.href))) return true;
    if (onlyAt !== undefined && onlyAt !== page.url) return false;
    const shareOf = (kind: string[]): number => kind.filter((sign) => marks.has(sign)).length / (kind.length || 1);
    // A page without the site's frame shows neither kind. That counts only where nothing else could.
    const goesByAbsence = signedIn.length > 0 && (onlyAt !== undefined || !signedOut.length);
    return shareOf(signedOut) > shareOf(signedIn) || (goesByAbsence && !shareOf(signedIn));
  }

  /** Takes the page that was opened again after signing in, and the signs that it was suspected by. */
  review(page: Page, signs: Signs): void {
    if (this.suspects(page, signs)) this.#refuted.add(signs);
  }
}
