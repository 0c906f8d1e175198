import { expect, test } from '@playwright/test';
import { compileReading } from '../../src/crawl/visit/reading.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { learnFrom, one, records } from '../learner/support.js';

const NAMES = ['Auk', 'Brent', 'Coot', 'Diver', 'Eider', 'Fulmar'];
const boats = (kindOf = (_: number) => 'page') =>
  `<ul>${NAMES.map((name, i) => `<li class=boat><b class=name>${name}</b><span class=${kindOf(i)}>/boats/4${i}</span></li>`).join('')}</ul>`;

test('a withheld value is a gap if it is a link to follow, though other records have theirs', () => {
  const { wrapper } = learnFrom(boats(), { boat: records({ name: one('Auk'), link: one('/boats/40') }) });
  const url = 'https://boats.example/';
  const page = parsePage(
    boats((i) => (i === 4 ? 'bond' : 'page')),
    { url },
  );
  const read = (follow: object) =>
    compileReading({ ...wrapper, name: 'list', homes: [], follow } as never, '.')(
      { url, wrapper: '.', referrer: null, wantsFingerprint: false },
      { page, url, status: 200, headers: { 'content-type': 'text/html' } },
    );
  expect(read({ 'boat.link': '../boat' })).toMatchObject({ gap: expect.stringContaining('"/boats/44" is withheld') });
  expect(read({})).toMatchObject({ gap: undefined, line: expect.stringContaining('withheld') });
});
