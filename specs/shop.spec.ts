import { expect, test } from 'wrapwright/test';

test('learn on the rendered page', async ({ page, wrappers }) => {
  await page.goto('/catalogue');
  const shop = wrappers.define({ patterns: { name: { many: true } } });
  await shop.mark('name', page.getByRole('heading', { name: 'Fell boot' })); // and shop.reject(...)
  await shop.learn(); // and shop.save('wrappers/shop')
  await expect(shop.locator(page, 'name')).toHaveCount(24);
  expect((await shop.extract(page)).data.name).toContain('Yard boot');
});

test.describe('the shop', () => {
  test.use({ wrapperPath: 'wrappers/shop' }); // `wrapper` is then wrappers.load('wrappers/shop')

  test('the catalogue', async ({ page, wrapper, snapshots }) => {
    await snapshots.open('page-1'); // rendered offline; page.goto(...) works as well
    await expect(page).toExtract(wrapper, { heading: 'Boots' });
    await expect(page).toKeepLayout(wrapper);
    await expect(page).toHaveMainContent({ with: ['Fell boot'], without: ['Accept cookies'] });
  });

  test('one card, and the link that the wrapper finds', async ({ page, wrapper }) => {
    await wrapper.open(page, '/catalogue');
    const card = wrapper.locator(page, 'product').filter({ hasText: 'Moor boot' });
    await expect(card).toExtract(wrapper, {
      product: [{ name: 'Moor boot', price: 190, stars: 4.2, colour: expect.arrayContaining(['Moss']) }],
    });
    await wrapper.locator(page, 'next').click();
    await expect(page).toExtract(wrapper, { next: expect.stringContaining('page=3') });
  });

  test('a redesign is noticed', async ({ request, wrapper }) => {
    await expect(await (await request.get('/catalogue?page=2')).text()).toKeepLayout(wrapper);
    await expect(await (await request.get('/catalogue?mode=redesign')).text()).not.toKeepLayout(wrapper);
  });

  test('the last page, without a browser', async ({ request, wrapper }) => {
    const html = await (await request.get('/catalogue?page=3')).text();
    await expect(html).toExtract(wrapper, {
      product: expect.arrayOf(expect.objectContaining({ price: expect.any(Number) })),
      next: null,
    });
    await expect(html).not.toExtract(wrapper, { product: [] });
  });
});

test('an assertion waits for what a script draws', async ({ page, wrappers }) => {
  await page.goto('/live/stock', { waitUntil: 'commit' });
  await expect(page).toExtract(wrappers.load('wrappers/stock'), {
    row: expect.arrayContaining([{ model: 'Tarn boot', pairs: 6, price: { amount: 124, currency: 'GBP' } }]),
  });
});

test('a wrapper signs in by itself', async ({ page, wrappers }) => {
  process.env.SHOP_PASSWORD = 'dry-socks-42';
  const members = wrappers.load('wrappers/members');
  await members.open(page);
  await expect(members.locator(page, 'product.price').last()).toHaveText('£75.50');
});

test('teach a wrapper, save it and load it again', async ({ page, wrappers }, testInfo) => {
  await page.goto('/live/catalogue');
  const shop = wrappers.define({
    patterns: { product: { many: true, patterns: { name: {}, stars: { type: 'number' } } } },
  });
  await shop.mark('product.name', page.getByRole('heading', { name: /Fell boot|Yard boot/ }));
  await shop.mark('product.stars', page.getByText('Rated 4.6 of 5').first(), { value: '4.6' });
  await shop.reject('product', page.locator('.sponsored'));
  await shop.save(testInfo.outputPath('shop'));

  const saved = wrappers.load(testInfo.outputPath('shop'));
  await expect(page.locator('.card').nth(2)).toExtract(saved, { product: [{ name: 'Moor boot', stars: 4.2 }] });
  await expect(saved.locator(page, 'product')).toHaveCount(24);
});
