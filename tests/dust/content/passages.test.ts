import { expect, test } from '@playwright/test';
import { judgementOf } from '../../../src/dust/content/judge.js';
import { passagesOf } from '../../../src/dust/content/passages.js';
import { readableOutline } from '../../../src/dust/content/without-scripts.js';
import { parsePage } from '../../../src/page/parse/parse.js';

test('a verdict that goes against its chance names the rule', () => {
  const prose = (topic: string) => `<p>${`Wax the ${topic} while the leather is warm. `.repeat(12)}</p>`;
  const markup = `<title>Waxing</title><h1>Waxing</h1>${prose('seams')}<div class="ad">Buy wax now</div>${prose('toes')}<p>Imprint</p>`;
  const judgement = judgementOf(readableOutline(parsePage(markup)), { scores: [-9, 9, 9, 9, -9], forum: 0 });
  const chances = [0.05, 0.9, 0.95, 0.9, 0.2];
  expect(passagesOf({ ...judgement, chances, bar: 0.9 }).map(({ reason, rule }) => [reason, rule])).toEqual([
    [undefined, 'the headline always stays'],
    [undefined, undefined],
    [expect.any(String), expect.stringMatching(/^ads.* always go$/)],
    [undefined, undefined],
    [expect.any(String), undefined],
  ]);
});
