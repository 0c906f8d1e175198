import { readFileSync } from 'node:fs';
import { expect, test } from 'wrapwright/test';
import { startDemo } from '../demo/site.mjs';

const SITE = 'wrappers/site.yaml';
const SHOP_NOISE = ['Accept cookies', 'We use cookies', 'Nothing here is for sale', 'Endless shelf'];
const CONTENT = {
  'journal/snapshots/waxing': { with: 'Mud does more harm', without: ['Advertisement', 'Newsletter', 'More from'] },
  'journal/snapshots/lacing': { with: /knot/, without: ['Advertisement', 'Newsletter', 'More from'] },
  'product/snapshots/fell-boot': { with: 'made for steep, stony ground', without: ['You may also like'] },
  'product/snapshots/yard-boot': { with: 'made for mud and wet grass', without: ['You may also like'] },
  'shop/snapshots/page-1': { with: ['Fell boot', '£116.00'], without: [] },
  'stock/snapshots/stock': { with: ['TT-1001', 'TT-1012'], without: [] },
};

for (const [snapshot, expected] of Object.entries(CONTENT)) {
  test(`${snapshot} keeps its content and loses its noise`, async () => {
    const html = readFileSync(new URL(`../wrappers/${snapshot}.html`, import.meta.url));
    await expect(html).toHaveMainContent({ ...expected, without: [...SHOP_NOISE, ...expected.without] });
    await expect(html).toBeFreeOfInjectedNoise(SITE);
  });
}

test('an article that the model has not seen is no injection', async ({ page }) => {
  await page.goto('/journal/drying');
  await expect(page).toBeFreeOfInjectedNoise(SITE);
});

test('injected noise is noticed, and blocked before it is requested', async ({ context, page, blockNoise }) => {
  // Under its other name, a second shop on this machine is a foreign host.
  const stranger = await startDemo();
  const frame = `<iframe title="Prize" src="${stranger.url.replace('127.0.0.1', 'localhost')}/robots.txt"></iframe>`;
  const shop = await startDemo({ inject: frame });
  try {
    const blocker = await blockNoise(SITE);
    await page.goto(`${shop.url}/catalogue`);
    await expect(page.getByTitle('Prize')).toHaveCount(0);
    expect(await blocker.findings()).toMatchObject([{ kind: 'frame', html: frame }]);
    expect(stranger.requests).toEqual([]);

    const unguarded = await context.newPage();
    await unguarded.goto(`${shop.url}/catalogue`);
    await expect(unguarded).not.toBeFreeOfInjectedNoise(SITE);
    expect(stranger.requests).not.toEqual([]);
  } finally {
    await Promise.all([shop.close(), stranger.close()]);
  }
});
