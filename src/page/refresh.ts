import { attribute, type Page, rawText } from './tree.js';
import { absoluteUrl } from './urls.js';

const REFRESH = /^\s*(\d*)[\d.]*[\s;,]+(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.+))/is;
/** Nobody reads a page that leaves this soon. */
const IMMEDIATE_SECONDS = 1;
/** A page that waits longer only forwards if it says little besides "go on here". */
const MOST_NOTICE_SECONDS = 10;
const LONGEST_NOTICE = 300;

/** The address that a page only forwards to, by a `Refresh` header or its `<meta>` tag. */
export function refreshTarget(page: Page, header?: string): string | undefined {
  const meta = page.elements.find(
    (element) => element.tag === 'meta' && attribute(element, 'http-equiv')?.trim().toLowerCase() === 'refresh',
  );
  const [, delay, ...forms] = REFRESH.exec(header ?? (meta && attribute(meta, 'content')) ?? '') ?? [];
  const written = forms.find(Boolean);
  if (!written) return undefined;
  const target = absoluteUrl(page.root, written);
  if (!/^https?:/.test(target) || target.split('#')[0] === page.url?.split('#')[0]) return undefined;
  if (Number(delay) <= IMMEDIATE_SECONDS) return target;
  return Number(delay) <= MOST_NOTICE_SECONDS && isNoticeOf(page, target) ? target : undefined;
}

function isNoticeOf({ elements, root }: Page, target: string): boolean {
  const links = elements.flatMap((element) => (element.tag === 'a' && attribute(element, 'href')) || []);
  const words = rawText(elements.find(({ tag }) => tag === 'body') ?? root).replace(/\s+/g, ' ');
  return (
    words.length <= LONGEST_NOTICE && links.length > 0 && links.every((link) => absoluteUrl(root, link) === target)
  );
}
