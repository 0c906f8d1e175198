import { expect, test } from '@playwright/test';
import { phraseIn, saysPaging } from '../../src/text/phrases.js';
import { keywordsOf } from '../../src/text/words.js';

test('a short label in any script is a keyword', () => {
  for (const label of ['价格', '가격', 'कीमत', 'ราคา', 'цена']) expect(keywordsOf(`${label}:`), label).toContain(label);
  expect(keywordsOf('商品价格')).toContain('价格');
  expect(keywordsOf('productTitles is-2')).toEqual(['product', 'title']);
});

test('a paging label says its direction and nothing else', () => {
  const next = 'Next page »|nextPage|next_url|Older posts|Nächste Seite|Следующая ›|下一页|次のページへ|다음|अगला पेज|»';
  for (const label of next.split('|')) {
    expect([saysPaging(label, 'next'), saysPaging(label, 'previous')], label).toEqual([true, false]);
  }
  for (const label of ['previous', 'prevLink', 'Page précédente', '上一页', '‹'])
    expect(saysPaging(label, 'previous'), label).toBe(true);
  for (const label of ['next delivery', 'page', 'folder', '2', ''])
    expect(saysPaging(label, 'next'), label).toBe(false);
});

test('a phrase is found as whole words, also in a script without spaces', () => {
  expect(phraseIn('Bitte Anmelden!', 'signIn')).toBe('Anmelden');
  expect(phraseIn('请先登录账户', 'signIn')).toBe('登录');
  expect(phraseIn('We couldn’t find anything', 'noItems')).toBeDefined();
  expect(phraseIn('A catalog in print', 'signIn')).toBeUndefined();
});
