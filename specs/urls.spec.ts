import { expect, test } from 'wrapwright/test';

const RULES = 'wrappers/url-rules.yaml';
const BOOT = 'https://shop.example/products/7';

test('every disguise of an address has one canonical form', () => {
  expect([
    `${BOOT}?sid=0123456789abcdef01234567`,
    `${BOOT}?utm_source=mail&utm_campaign=w9`,
    `${BOOT}?currency=gbp&lang=en`,
    `${BOOT}/index.html`,
  ]).toCanonicalizeTo(BOOT, RULES);
});

test('other pages stay distinct', () => {
  expect('https://shop.example/products/8').not.toCanonicalizeTo(BOOT, RULES);
  expect('https://shop.example/catalogue?page=2').not.toCanonicalizeTo('https://shop.example/catalogue', RULES);
});
