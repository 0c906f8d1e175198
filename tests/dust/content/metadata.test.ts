import { expect, test } from '@playwright/test';
import { dayIn } from '../../../src/text/dates.js';
import { article, cleaned, contentOf, paragraphs } from './pages.js';

const jsonLd = (value: unknown) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;

test('the title is the headline, and what is not stated is null', () => {
  expect(cleaned(article())).toMatchObject({ title: 'River floods the meadow', author: null, date: null });
});

test("without a headline, the title loses the site's name and still heads the Markdown", () => {
  const page = cleaned(
    `<title>Valley Post | The *river* is rising</title><h1><a href="/">Valley Post</a></h1>${paragraphs()}`,
  );
  expect(page.title).toBe('The *river* is rising');
  expect(page.toMarkdown()).toMatch(/^# The \\\*river\\\* is rising\n/);
});

test('JSON-LD comes first, with authors given by reference', () => {
  const graph = [
    { '@type': 'Review', author: 'A reader', datePublished: '2020-01-01' },
    {
      '@type': ['NewsArticle'],
      author: [{ '@id': '#desk' }, { name: 'Wire &amp; Co' }],
      datePublished: '2024-05-31T23:30:00-08:00',
    },
    { '@type': 'Organization', '@id': '#desk', name: 'News desk' },
  ];
  const head = `${jsonLd({ '@graph': graph })}<meta name="author" content="Valley Post">`;
  expect(contentOf(article({ head }))).toMatchObject({ author: 'News desk, Wire & Co', date: '2024-05-31' });
});

test('<meta> is next, when the JSON-LD is broken', () => {
  const head = `<script type="application/ld+json">{"a":</script>${jsonLd([null, 3])}
<meta property="article:author" content="https://social.example/desk"><meta name="DC.Creator" content="News desk">
<meta property="article:published_time" content="2024-05-31T08:00">`;
  expect(contentOf(article({ head }))).toMatchObject({ author: 'News desk', date: '2024-05-31' });
});

test('the byline is last, and a commenter is not the author', () => {
  const byline = '<p class="byline">By <a href="/desk">News desk</a> <span class="date">May 31st, 2024</span></p>';
  expect(contentOf(article({ byline }))).toMatchObject({ author: 'News desk', date: '2024-05-31' });
  const after = '<div class="comments"><b class="author">A reader</b> <time datetime="2024-06-02">Sunday</time></div>';
  expect(contentOf(article({ after }))).toMatchObject({ author: undefined, date: undefined });
});

test('a day is read only if it is plain and real', () => {
  for (const text of ['2024/5/3', '20240503', '2024年5月3日', '3.5.2024', 'Fri, 03 May 2024 10:00', 'May 3, 2024']) {
    expect(dayIn(text), text).toBe('2024-05-03');
  }
  for (const text of ['03/05/2024', '2024-02-30', 'yesterday', '']) {
    expect(dayIn(text), text).toBeUndefined();
  }
});

test('a title of separators alone is not an empty one', () => {
  expect(cleaned('<title>|</title>').title).toBe('|');
});
