import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { CookieJar } from '../../src/net/cookies.js';
import { HostLimiter } from '../../src/net/host-limiter.js';
import { isAtHome } from '../../src/net/http.js';
import { backOff, retryAfter } from '../../src/net/retry.js';

const SHOP = 'https://shop.example/';
const BLOG = 'https://blog.example/';

test('a host has a limited number of requests at a time, and a failure frees its turn', async () => {
  const limiter = new HostLimiter({ concurrency: 2 });
  let [running, most] = [0, 0];
  const work = async () => {
    most = Math.max(most, ++running);
    await nextTurn();
    running--;
    throw new Error('failed');
  };
  await Promise.allSettled(Array.from({ length: 9 }, () => limiter.run(SHOP, work)));
  expect([most, running]).toEqual([2, 0]);
});

test('a delay or a pause holds back one host and not the others', async () => {
  const limiter = new HostLimiter({ delay: 50 });
  const order: string[] = [];
  const visit = (url, name) => limiter.run(url, async () => order.push(name));
  limiter.pause('https://busy.example/', 20);
  await Promise.all([
    visit('https://busy.example/a', 'paused'),
    visit(SHOP, 'first'),
    visit(SHOP, 'second'),
    visit(BLOG, 'other'),
  ]);
  expect(order.slice(0, 2)).toEqual(['first', 'other']);
  expect(order).toHaveLength(4);
});

test('Retry-After is read as seconds or as a date', () => {
  const now = Date.parse('2026-01-01T00:00:00Z');
  const values = ['2', 'Thu, 01 Jan 2026 00:00:30 GMT', 'Wed, 31 Dec 2025 00:00:00 GMT', 'soon', '-1', ''];
  expect(values.map((value) => retryAfter({ 'retry-after': value }, now))).toEqual([
    2000,
    30_000,
    0,
    undefined,
    undefined,
    undefined,
  ]);
});

test('the back-off doubles up to a limit', () => {
  expect(backOff(3)).toBeGreaterThanOrEqual(2000);
  expect(backOff(3)).toBeLessThanOrEqual(2500);
  expect(backOff(99)).toBeLessThanOrEqual(37_500);
});

test('home is the same origin or its upgrade to https', () => {
  const atHome = (url, home) => isAtHome(new URL(url), new URL(home));
  expect(atHome(`${SHOP}list`, 'http://shop.example/')).toBe(true);
  const others = ['http://shop.example/', 'https://shop.example:8443/', 'https://cdn.shop.example/', BLOG];
  expect(others.filter((url) => atHome(url, SHOP))).toEqual([]);
});

test('cookies from a storage state keep their scope', () => {
  const cookie = (name, more = {}) => ({
    name,
    value: '1',
    domain: 'shop.example',
    path: '/',
    expires: -1,
    secure: false,
    ...more,
  });
  const jar = new CookieJar();
  jar.receive(SHOP, ['stale=1']);
  jar.fill({
    cookies: [
      cookie('host'),
      cookie('wide', { domain: '.shop.example' }),
      cookie('safe', { secure: true }),
      cookie('deep', { path: '/account' }),
      cookie('old', { expires: 1 }),
    ],
  });
  jar.receive(BLOG, ['foreign=1; Domain=shop.example']);
  expect(jar.headerFor(SHOP)).toBe('host=1; wide=1; safe=1');
  expect(jar.headerFor('http://shop.example/account/orders')).toBe('deep=1; host=1; wide=1');
  expect(jar.headerFor('https://cdn.shop.example/')).toBe('wide=1');
  expect(jar.headerFor(BLOG)).toBe('');
});

test('a site that sets a new cookie on every page cannot crowd out its session', () => {
  const jar = new CookieJar();
  jar.receive(SHOP, ['session=old']);
  for (let page = 0; page < 200; page++) jar.receive(SHOP, [`seen-${page}=${'x'.repeat(100)}`]);
  jar.receive(SHOP, ['session=new']);
  expect(jar.headerFor(SHOP)).toContain('session=new');
  expect(jar.headerFor(SHOP).length).toBeLessThan(8000);
});
