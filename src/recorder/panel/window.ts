import type { Browser, Page as BrowserPage } from '@playwright/test';
import { bundle } from '../../browser/in-page/bundle.js';
import { ifInTime } from '../../browser/patience.js';
import { STYLE } from '../../report/design-style.js';
import { type Html, html } from '../../report/html.js';
import { keyName } from '../in-page/keys.js';
import { listenToPanel, showInPanel } from '../in-page/panel.js';
import type { PanelCommand } from '../messages.js';
import { PANEL_STYLE } from './style.js';

const BINDING = 'tellRecorder';
const WIDTH = 420;
const PATIENCE_MS = 5000;
const SHELL = html`<!doctype html><html lang="en"><meta charset="utf-8"><title>Wrapwright recorder</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">${STYLE}${PANEL_STYLE}<body>`;

export interface Panel {
  page: BrowserPage;
  onCommand(command: PanelCommand): void;
  show(view: Html): Promise<void>;
}

async function placeWindow(
  page: BrowserPage,
  bounds: Record<'left' | 'top' | 'width' | 'height', number>,
): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const { windowId } = await session.send('Browser.getWindowForTarget');
  await session.send('Browser.setWindowBounds', { windowId, bounds });
  await session.detach();
}

/**
 * The panel has a window and a browser context of its own, beside the site's. So it covers nothing, outlasts each
 * navigation, and is out of reach of the site's styles and scripts.
 */
export async function openPanel(browser: Browser, beside: BrowserPage): Promise<Panel> {
  const context = await browser.newContext({ viewport: null, colorScheme: null });
  const opener = await context.newPage();
  // A pop-up has no tabs or toolbar, and can be narrower than a window.
  const [page, screen] = await Promise.all([
    context.waitForEvent('page'),
    opener.evaluate(() => {
      window.open('', '', 'popup');
      const { availLeft = 0, availTop = 0 } = window.screen as { availLeft?: number; availTop?: number };
      return { left: availLeft, top: availTop, width: window.screen.availWidth, height: window.screen.availHeight };
    }),
  ]);
  await opener.close();
  const panel: Panel = {
    page,
    onCommand: () => {},
    show: (view) => ifInTime(page.evaluate(showInPanel, view.toString()), PATIENCE_MS),
  };
  await page.exposeFunction(BINDING, (command: PanelCommand) => panel.onCommand(command));
  await page.setContent(SHELL.toString());
  await page.evaluate(bundle(listenToPanel, [keyName]), BINDING);
  const rest = screen.width - WIDTH;
  // Some window managers place windows themselves.
  await ifInTime(placeWindow(page, { ...screen, left: screen.left + rest, width: WIDTH }), PATIENCE_MS);
  await ifInTime(placeWindow(beside, { ...screen, width: rest }), PATIENCE_MS);
  return panel;
}
