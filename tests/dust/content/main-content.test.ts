import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { blocksOf } from '../../../src/dust/content/blocks.js';
import { judgeBlocks } from '../../../src/dust/content/judge.js';
import { mainContent } from '../../../src/dust/content/main-content.js';
import { namesOf } from '../../../src/dust/content/markup-names.js';
import { passagesOf } from '../../../src/dust/content/passages.js';
import { selectAll } from '../../../src/page/css.js';
import { parsePage } from '../../../src/page/parse/parse.js';
import { wordsOf } from '../../../src/text/words.js';
import { article, cleaned, contentOf, PARAGRAPHS, paragraphs } from './pages.js';

const STORY = PARAGRAPHS.join('\n\n');
const storyOf = (html: string) => contentOf(html).text.replace('River floods the meadow\n\n', '');
const textsOf = (html: string) => blocksOf(parsePage(html)).map(({ text }) => text);

test('blocks end where the browser starts a new paragraph', () => {
  expect(textsOf('<div>a <b>b</b>c<p>d<br>e<br> <br>f</p>g<script>h</script><select><option>i</select></div>')).toEqual(
    ['a bc', 'd\ne', 'f', 'g'],
  );
  expect(textsOf('<pre>\nif a:\n    b<div>c</div></pre>')).toEqual(['if a:\n    b\nc']);
});

test('words are counted alike in scripts with and without spaces', () => {
  expect(wordsOf('Größe, 12 км')).toEqual(['größe', '12', 'км']);
  expect(wordsOf('昨夜、川が増水したGPS')).toEqual(['昨夜', '川が', '増水', 'した', 'gps']);
});

test('names are split into parts and pairs, without build hashes', () => {
  const [element] = selectAll(parsePage('<div class="shareBar css-3ad9f" id="top">').root, 'div');
  expect(namesOf(element!)).toEqual(['<div>', 'share', 'bar', 'share-bar', 'css', 'top']);
});

test('an article loses its navigation, sidebar and footer', () => {
  expect(storyOf(article())).toBe(STORY);
});

const TRANSLATIONS = {
  Chinese: [
    '河水整夜上涨，到早晨已经淹没了低处的草地、人行桥和通往磨坊的大部分小路。',
    '农民在黄昏前把羊群赶到了山脊上，因此没有牲畜损失，不过有几段围栏要在春天重建。',
    '工程师说，旧水坝比他们担心的要结实，如果不再下雨，水位应该会在三天内回落。',
  ],
  Japanese: [
    '川は夜のうちに増水し、朝には低い牧草地と歩道橋、水車小屋へ続く道の大半が水につかった。',
    '農家は日暮れ前に羊を尾根へ移したため被害はなかったが、柵の一部は春に作り直す必要がある。',
    '技師によると古い堰は思ったより持ちこたえ、雨が降らなければ三日で水は引く見込みだ。',
  ],
  Arabic: [
    'ارتفع النهر طوال الليل، وبحلول الصباح كان قد غمر المرج السفلي وجسر المشاة ومعظم الطريق المؤدي إلى الطاحونة.',
    'نقل المزارعون أغنامهم إلى التل قبل الغروب، فلم تُفقد أي حيوانات، لكن عدة أسوار ستحتاج إلى إعادة بناء.',
    'يقول المهندسون إن السد القديم صمد أفضل مما كانوا يخشون، وإن المياه ستنحسر خلال ثلاثة أيام.',
  ],
};
for (const [language, texts] of Object.entries(TRANSLATIONS)) {
  test(`an article in ${language} is found without telling markup`, () => {
    const menu = texts.map((text, index) => `<div><a href="/${index}">${text.slice(0, 4)}</a></div>`).join('');
    const html = `<div>${menu}</div><div>${texts.join('<br><br>')}</div><div>${menu}</div>`;
    expect(contentOf(html).text).toBe(texts.join('\n\n'));
  });
}

test('an ad inside the story goes, and so do the comments under it', () => {
  const inside =
    '<div class="ad-slot"><p>Dry your cellar in a day with our pumps, now at half of the usual price.</p></div>';
  const replies = PARAGRAPHS.map((text) => `<li class="comment"><p>I read that "${text}" and I quite agree.</p></li>`);
  expect(storyOf(article({ inside, after: `<ol id="comments">${replies.join('')}</ol>` }))).toBe(STORY);
});

test('the replies in a forum are its content', () => {
  const posts = PARAGRAPHS.map(
    (
      text,
      index,
    ) => `<div class="topic-post forum-post"><div class="user-info"><a class="username" href="/u/${index}">member${index}</a>
<div>Joined 2020</div><div>Posts: 12</div></div><div class="comment post-body"><p>${text}</p></div><div><a href="#q">Quote</a> <a href="#r">Reply</a></div></div>`,
  );
  const { text } = contentOf(
    `<nav><a href="/">Forums</a></nav><h1>Flood at the mill</h1><div class="thread">${posts.join('')}</div>`,
  );
  for (const paragraph of PARAGRAPHS) expect(text).toContain(paragraph);
  expect(text).not.toContain('Forums');
});

test('hidden text goes, unless it is a folded answer', () => {
  const secret = 'Nobody can see this sentence about the river, the weir and the sheep on the ridge above the mill.';
  const head = '<style>.off { display: none }</style>';
  for (const inside of [`<p hidden>${secret}</p>`, `<p class="off">${secret}</p>`]) {
    expect(storyOf(article({ head, inside }))).toBe(STORY);
  }
  const texts = PARAGRAPHS.map((text) => text.replace(' the ', ' the <span class="off">tooltip </span>'));
  expect(storyOf(article({ head, texts }))).toBe(STORY);
  expect(cleaned(article({ head, texts })).toMarkdown()).not.toContain('tooltip');
  expect(storyOf(article({ inside: `<div class="accordion"><p hidden>${secret}</p></div>` }))).toContain(secret);
});

test('a passage that stands twice, for two sizes of screen, comes once', () => {
  expect(storyOf(article({ texts: [...PARAGRAPHS, ...PARAGRAPHS] }))).toBe(STORY);
});

test('an empty shell is read from its <noscript>', () => {
  const html = `<body><div id="app">Loading</div><noscript><main>${paragraphs()}</main></noscript>`;
  expect(contentOf(html).text).toBe(STORY);
  expect(cleaned(html).toMarkdown()).toBe(STORY);
  expect(storyOf(article({ after: '<noscript>Please turn on JavaScript.</noscript>' }))).toBe(STORY);
});

test('Markdown keeps headings, lists, tables and code', () => {
  const inside = `<h2>Levels</h2><ul><li>Lower meadow</li><li>Mill lane</li></ul>
<table><tr><th>Gauge</th><th>Note</th><th>Metres</th></tr><tr><td>Weir</td><td></td><td>2.4</td></tr></table>
<p>The gauges can be read by anyone who has the small program that the river trust gives away.</p>
<pre><code class="language-sh">gauge --at weir\n  --since monday</code></pre>`;
  const markdown = cleaned(article({ inside })).toMarkdown();
  expect(markdown).toMatch(/^# River floods the meadow\n\nThe river rose/);
  expect(markdown).toContain(
    '## Levels\n\n- Lower meadow\n- Mill lane\n\n| Gauge | Note | Metres |\n| - | - | - |\n| Weir | | 2.4 |',
  );
  expect(markdown).toContain('```sh\ngauge --at weir\n  --since monday\n```');
});

test("the content's own images stay, and ads and decoration go", () => {
  const inside = `<figure><img src="meadow.jpg" alt="Meadow"><figcaption>Photo: Valley Post</figcaption></figure>
<img data-src="/weir.jpg" src="data:," width="1" height="1" alt="Weir">
<a href="https://pumps.example"><img src="/p.gif" width="728" height="90"></a><div class="advert"><img src="/b.jpg"></div>
<img src="/img/icon-print.png"><img src="/t.gif" width="1" height="1"><img src="/star.png" width="16" height="16">`;
  expect(
    cleaned(article({ inside }))
      .toHtml()
      .match(/(?<=<img src=")[^"]+/g),
  ).toEqual(['https://post.example/news/meadow.jpg', 'https://post.example/weir.jpg']);
});

test('the HTML holds no script, handler or unsafe address', () => {
  const texts = PARAGRAPHS.map(
    (text) => `${text}<script>go()</script> <a href="javascript:go()" onclick="go()">Go</a>`,
  );
  const html = cleaned(article({ texts })).toHtml();
  expect(html).toContain(`<p>${PARAGRAPHS[0]} Go</p>`);
  expect(html).not.toContain('go()');
});

test('isNoise speaks of whole subtrees, and spares the head and the headline', () => {
  const page = parsePage(article());
  const { isNoise } = mainContent(page);
  const verdicts = ['title', 'body', 'h1', 'article p', 'nav', 'nav a', 'header img', 'footer'].map((selector) =>
    isNoise(selectAll(page.root, selector)[0]!),
  );
  expect(verdicts).toEqual([false, false, false, false, true, true, true, true]);
});

test('a page without text gives none, and a page of one word gives that', () => {
  expect(contentOf('<script>draw()</script>').text).toBe('');
  expect(contentOf('<p>Closed</p>').text).toBe('Closed');
});

test('a very deep page is cleaned', () => {
  expect(cleaned(`${'<span>'.repeat(9000)}${PARAGRAPHS[0]}`).toMarkdown()).toBe(PARAGRAPHS[0]);
});

test('each passage among very many siblings is explained alone', () => {
  const pairs = Array.from({ length: 2000 }, (_, n) => `<p>${n} ${PARAGRAPHS[0]}</p><div class="ad">Offer ${n}</div>`);
  expect(passagesOf(judgeBlocks(parsePage(pairs.join('')))).slice(-2)).toMatchObject([
    { html: `<p>1999 ${PARAGRAPHS[0]}</p>`, reason: undefined },
    { html: '<div>Offer 1999</div>', reason: 'advertisement' },
  ]);
});

test('on any markup, every word is explained and content never stands inside noise', () => {
  const piece = fc.constantFrom(
    ...'<p> </p> <div> </div> <nav> </nav> <h1> </h1> <li> <td> <table> </table> <pre> </pre> <br> </a> <b> word'.split(
      ' ',
    ),
    ...['<a href="/">', '<div hidden>', '<span hidden>', '<div class="ad">', '<img src="a.png">', ` ${PARAGRAPHS[0]} `],
  );
  const letters = (text: string) => text.replace(/<[^>]*>|[^a-z]/gi, '');
  const property = fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
    const page = parsePage(pieces.join(''));
    const { isNoise } = mainContent(page);
    const body = selectAll(page.root, 'body')[0]!;
    const stranded = page.nodes.slice(body.order + 1).filter((node) => !isNoise(node) && isNoise(node.parent!));
    expect(stranded).toHaveLength(0);
    const judgement = judgeBlocks(page);
    expect(judgement.chances.filter((chance) => !(chance >= 0 && chance <= 1))).toEqual([]);
    const explained = letters(
      passagesOf(judgement)
        .map(({ html }) => html)
        .join(''),
    );
    expect(explained.length).toBeGreaterThanOrEqual(
      letters(
        blocksOf(page)
          .map(({ text }) => text)
          .join(''),
      ).length,
    );
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
