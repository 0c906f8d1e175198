import { type Problem, WrapwrightError } from '../../base/problem.js';
import { commandLine } from '../../base/shell.js';
import { STORED } from '../../inputs/page-task.js';
import { isUrl } from '../../inputs/sources.js';
import { obstacleOf } from '../../monitor/obstacles.js';
import { shownUrl } from '../../net/http-problems.js';
import type { Page } from '../../page/tree.js';

/** In words, the way from the address that was asked for to another page. A final slash makes no other page. */
function detourOf(input: string, { url }: Page): string | undefined {
  if (!isUrl(input) || !url) return undefined;
  const [asked, got] = [input, url].map((address) => URL.parse(address)?.pathname.replace(/\/$/, ''));
  return asked === got ? undefined : `${shownUrl(input)} led to ${shownUrl(url)}`;
}

/** A sign-in page would otherwise be stored, and approved, as the page that was asked for. */
export function refuseLoginWall(input: string, page: Page, folder: string): void {
  const detour = detourOf(input, page);
  if (!detour || obstacleOf(page, STORED, false)?.verdict !== 'logged-out') return;
  throw new WrapwrightError({
    code: 'logged-out',
    message: `${detour}, which asks for a login. Nothing was written.`,
    next:
      `Record the sign-in with: ${commandLine('codegen', folder, shownUrl(input))}\n` +
      'Or write "login" in wrapper.yaml. To store the sign-in page itself, give its address.',
  });
}

/** Another redirect may be a page's new address, or the sign of a product that is gone. */
export function redirectWarnings(input: string, page: Page, file: string): Problem[] {
  const detour = detourOf(input, page);
  if (!detour) return [];
  const message = `${detour}, and that is the page stored here.`;
  return [{ code: 'redirected', place: { file }, message, next: 'Check that it is the page that you meant.' }];
}
