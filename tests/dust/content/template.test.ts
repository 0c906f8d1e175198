import { expect, test } from '@playwright/test';
import { learnTemplate } from '../../../src/dust/content/template.js';
import { templateSchema } from '../../../src/dust/content/template-format.js';
import { cleanPage } from '../../../src/jobs/clean/clean.js';
import { parsePage } from '../../../src/page/parse/parse.js';
import { article, PARAGRAPHS } from './pages.js';

const BLURB =
  'The valley lies between two ranges of hills, and its river has flooded the meadow in most winters since records began.';
const story = (day: number) =>
  parsePage(article({ texts: [...PARAGRAPHS.map((text) => `On day ${day}: ${text}`), BLURB] }));

test('a template lists what pages share, by place', () => {
  const template = learnTemplate([1, 2, 3].map(story));
  expect(templateSchema.parse(template).pages).toBe(3);
  expect(template.places).toContainEqual({
    place: 'nav > ul > li',
    pages: 3,
    content: 0,
    repeated: [{ pages: 3, texts: ['Contact', 'News', 'Sport', 'Weather'] }],
  });
  expect(JSON.stringify(template)).not.toContain('On day');
  expect(learnTemplate([3, 1, 2].map(story))).toEqual(template);
});

test('it removes a repeated paragraph that looks like content, on learned and on new pages', () => {
  const template = learnTemplate([1, 2, 3].map(story));
  for (const page of [story(1), story(9)]) {
    expect(cleanPage(page).text).toContain(BLURB);
    const { text } = cleanPage(page, template);
    expect(text).not.toContain(BLURB);
    for (const paragraph of PARAGRAPHS) expect(text).toContain(paragraph);
  }
});

test('one page given twice repeats nothing', () => {
  const template = learnTemplate([story(1), story(1)]);
  expect(template).toEqual({ pages: 1, places: [] });
  expect(cleanPage(story(1), template).text).toBe(cleanPage(story(1)).text);
});
