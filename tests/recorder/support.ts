import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Frame, Locator, Page } from '@playwright/test';
import { parse } from 'yaml';
import { Draft } from '../../src/jobs/draft/draft.js';
import { Recorder, startOf } from '../../src/recorder/record.js';
import { folderWith, ROOT, run } from '../support/cli.js';
import { test as base, expect } from '../support/demo.js';

/** Runs the generated specs of a wrapper in a project of its own. */
export function runSpecs(folder: string) {
  const entry = pathToFileURL(join(ROOT, 'dist/fixtures/index.js'));
  const cwd = folderWith({
    'playwright.config.mjs': "export default { workers: 1, reporter: 'line', build: { external: ['**/dist/**'] } };",
    'shop.spec.mjs': `import { defineWrapperSpecs } from '${entry}';\ndefineWrapperSpecs(${JSON.stringify(folder)});`,
  });
  return run(
    process.execPath,
    [
      join(ROOT, 'node_modules/@playwright/test/cli.js'),
      'test',
      'shop.spec.mjs',
      '--config',
      'playwright.config.mjs',
      '--output',
      'out',
    ],
    {
      cwd,
    },
  );
}

/** Finish closes the panel, at times before the browser has confirmed the click, and Playwright then rejects it. */
export async function chooseFinish(panel: Page) {
  const finish = panel.getByRole('button', { name: 'Finish', exact: true });
  await expect(finish).toBeVisible();
  await finish.click().catch((error) => expect(error.message).toContain('has been closed'));
  await expect.poll(() => panel.isClosed()).toBe(true);
}

/** A recorder, used as a person would: with the mouse and keys alone. */
function handsOn(recorder: Recorder, folder: string) {
  const { panel } = recorder;
  const text = () => readFileSync(join(folder, 'wrapper.yaml'), 'utf8');
  const pointAt = async (element: Locator) => {
    await element.scrollIntoViewIfNeeded();
    const { x, y, width, height } = (await element.boundingBox())!;
    await recorder.page.mouse.move(x + Math.min(8, width / 2), y + height / 2);
  };
  const button = (name: string) => panel.getByRole('button', { name, exact: true });
  return {
    recorder,
    panel,
    folder,
    text,
    button,
    pointAt,
    get page() {
      return recorder.page;
    },
    wrapper: (name = 'shop') => parse(readFileSync(join(folder, '..', name, 'wrapper.yaml'), 'utf8')),
    expected: (name: string) => JSON.parse(readFileSync(join(folder, `snapshots/${name}.expected.json`), 'utf8')),
    label: (frame: Page | Frame = recorder.page) => frame.locator('ww-recorder .label'),
    boxes: (kind: string, frame: Page | Frame = recorder.page) => frame.locator(`ww-recorder .box.${kind}`),
    rows: (list: string) => panel.getByRole('table', { name: list, exact: true }).locator('tbody tr'),
    async click(element: Locator) {
      await pointAt(element);
      await recorder.page.mouse.down();
      await recorder.page.mouse.up();
    },
    async newField() {
      await recorder.page.keyboard.press('n');
      await expect(button('New field')).toHaveAttribute('aria-pressed', 'true');
    },
    async setMode(name: 'Mark' | 'Browse') {
      await button(name).click();
      await expect(button(name)).toHaveAttribute('aria-pressed', 'true');
    },
    async finish() {
      await chooseFinish(panel);
      return recorder.ended;
    },
  };
}

type Record = (start: string, files?: { [name: string]: string }) => Promise<ReturnType<typeof handsOn>>;

/** `record` starts a recorder on the wrapper `shop`, in the test's own folder with these files in it. */
export const test = base.extend<{ record: Record }>({
  async record({ browser }, use) {
    const started: Recorder[] = [];
    await use(async (start, files) => {
      const folder = join(folderWith(files), 'shop');
      const draft = await Draft.open(folder);
      const recorder = await Recorder.start(browser, draft, startOf(draft.current, start));
      started.push(recorder);
      // A headless browser's screen is too small to share.
      await recorder.page.setViewportSize({ width: 1200, height: 900 });
      await recorder.panel.setViewportSize({ width: 420, height: 900 });
      for (const window of [recorder.page, recorder.panel]) window.setDefaultTimeout(30_000);
      return handsOn(recorder, folder);
    });
    for (const recorder of started) recorder.close();
    await Promise.all(started.map(({ ended }) => ended));
  },
});

export { expect };
