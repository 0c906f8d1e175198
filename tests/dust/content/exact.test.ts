import { expect, test } from '@playwright/test';
import { article, cleaned, PARAGRAPHS } from './pages.js';

const between = (written: string) =>
  written.slice(written.indexOf(PARAGRAPHS[1]) + PARAGRAPHS[1].length, written.indexOf(PARAGRAPHS[2])).trim();

const LEAD = 'The gauge by the old bridge was read again at noon, and it showed';
const TEX = '<annotation encoding="application/x-tex">x^2</annotation>';
const MATHML = '<msup><mi>x</mi><mn>2</mn></msup>';

/** Markup inside a sentence, with its text, and its Markdown where that differs. */
const INLINE: Record<string, [html: string, text: string, markdown?: string]> = {
  exponents: ['10<sup>9</sup>, 10<sup>−3</sup>, e<sup><i>i</i>x</sup>', '10⁹, 10⁻³, e^(ix)'],
  'an exponent of an exponent': ['2<sup>2<sup>3</sup></sup>', '2^(2³)'],
  subscripts: ['H<sub>2</sub>O at V<sub>max</sub>', 'H₂O at V_(max)', 'H₂O at V\\_(max)'],
  'raised by a style': ['10<span style="vertical-align: super">9</span>', '10⁹'],
  'what reads well on the line': ['1<sup>st</sup>, <sup>$</sup>19<sup>.99</sup>, A<sup>®</sup>', '1st, $19.99, A®'],
  'a fraction in scripts': ['2<sup>1</sup>/<sub>2</sub>', '2¹/₂'],
  'a stacked fraction': [
    '2<span class="fraction"><span class="numerator">1</span><span class="denominator">4</span></span>',
    '2 1/4',
  ],
  'a footnote': ['1990<sup><a href="#n">3</a></sup>', '1990[3]', '1990[\\[3\\]](https://post.example/news/flood#n)'],
  'a footnote in its link': ['7<a href="#n"><sup>3</sup></a>', '7[3]', '7[\\[3\\]](https://post.example/news/flood#n)'],
  'a struck figure': ['<del>20</del><ins>15</ins> or <strike>9</strike>', '~~20~~ 15 or ~~9~~'],
  'a figure struck by a style': ['<b style="text-decoration:line-through">20</b>', '~~20~~', '**~~20~~**'],
  KaTeX: [
    `<span class="katex"><span class="katex-mathml"><math><semantics>${MATHML}${TEX}</semantics></math></span><span class="katex-html" aria-hidden="true">x2</span></span>`,
    'x^2',
    '$`x^2`$',
  ],
  'MathJax 2': [
    '<span class="MathJax_Preview">x2</span><span class="MathJax"><nobr>x2</nobr></span><script type="math/tex">x^2</script>',
    'x^2',
    '$`x^2`$',
  ],
  'MathJax 3 with MathML': [
    `<mjx-container><mjx-math aria-hidden="true"></mjx-math><mjx-assistive-mml><math>${MATHML}</math></mjx-assistive-mml></mjx-container>`,
    'x^2',
    '$`x^2`$',
  ],
  'MathJax 3 as HTML': [
    '<mjx-container><mjx-math><mjx-msup><mjx-mi><mjx-c class="mjx-c1D465"></mjx-c></mjx-mi><mjx-script><mjx-mn><mjx-c class="mjx-c32"></mjx-c></mjx-mn></mjx-script></mjx-msup></mjx-math></mjx-container>',
    'x^2',
    '$`x^2`$',
  ],
  'MathJax 3 as SVG': [
    '<mjx-container><svg><g><g data-mml-node="math"><g data-mml-node="mfrac"><g data-mml-node="mn"><use data-c="31"/></g><g data-mml-node="mn"><use data-c="32"/></g><rect/></g></g></g></svg></mjx-container>',
    '\\frac{1}{2}',
    '$`\\frac{1}{2}`$',
  ],
  MathML: [
    '<math><msqrt><msub><mi>a</mi><mn>10</mn></msub></msqrt><mo>&lt;</mo><mn>3</mn></math>',
    '\\sqrt{a_{10}}<3',
    '$`\\sqrt{a_{10}}<3`$',
  ],
  "Wikipedia's formula": [
    `<span class="mwe-math-element"><span class="mwe-math-mathml-inline" style="display: none;"><math alttext="{\\displaystyle x^2}">${MATHML}</math></span><img class="mwe-math-fallback-image-inline" src="/x.svg" alt="{\\displaystyle x^2}"></span>`,
    'x^2',
    '$`x^2`$',
  ],
  'TeX that waits for a script': ['<span class="math inline">\\(a_1\\)</span>', 'a_1', '$`a_1`$'],
  ruby: ['<ruby>駅<rp>(</rp><rt>えき</rt><rp>)</rp></ruby>の', '駅の'],
  'a price in pieces with its spoken twin': [
    '<span class="a-offscreen">$19.99</span><span aria-hidden="true"><span>$</span><span>19</span><span>99</span></span>',
    '$19.99',
  ],
  'a figure with its spoken twin': ['<span aria-hidden="true">4 m</span><span class="sr-only">4 metres</span>', '4 m'],
  'a spoken label': ['<span class="visually-hidden">level</span>4', 'level 4'],
  'soft hyphens': ['flood&shy;wa<wbr>ter', 'floodwater'],
  'bold in two pieces': ['<b>1</b><b>2</b>', '12', '**12**'],
};

for (const [name, [html, text, markdown = text]] of Object.entries(INLINE)) {
  test(`exact in a sentence: ${name}`, () => {
    const page = cleaned(article({ inside: `<p>${LEAD} ${html} in all.</p>` }));
    expect(between(page.text)).toBe(`${LEAD} ${text} in all.`);
    expect(between(page.toMarkdown())).toBe(`${LEAD} ${markdown} in all.`);
  });
}

const LINES = ['if a:', '    b = 1', '', 'c()'];
const eachLine = (write: (line: string, number: number) => string, glue = '') =>
  LINES.map((line, index) => write(line, index + 1)).join(glue);
const [CODE, NUMBERS] = [LINES.join('\n'), '1\n2\n3\n4'];

const HIGHLIGHTED = {
  'Pygments, inline': `<pre>${eachLine((line, n) => `<span class="linenos">${n} </span>${line}`, '\n')}</pre>`,
  'Pygments, as a table': `<table class="highlighttable"><tr><td class="linenos"><div><pre>${NUMBERS}</pre></div></td>\n<td class="code"><div><pre>${CODE}\n</pre></div>\n</td></tr></table>`,
  Rouge: `<pre><code><table><tbody><tr><td class="rouge-gutter gl"><pre class="lineno">${NUMBERS}</pre></td><td class="rouge-code"><pre>${CODE}</pre></td></tr></tbody></table></code></pre>`,
  Chroma: `<table><tr><td class="lntd"><pre><code>${NUMBERS}</code></pre></td><td class="lntd"><pre><code>${CODE}</code></pre></td></tr></table>`,
  Prism: `<div><pre class="line-numbers"><code>${CODE}<span aria-hidden="true" class="line-numbers-rows"><span></span></span></code></pre><button>Copy</button></div>`,
  'highlight.js': `<pre><code><table class="hljs-ln">${eachLine((line, n) => `<tr><td class="hljs-ln-numbers">${n}</td><td class="hljs-ln-code">${line}</td></tr>`)}</table></code></pre>`,
  GitHub: `<table>${eachLine((line, n) => `<tr>\n <td class="blob-num" data-line-number="${n}"></td>\n <td class="blob-code">${line || '\n'}</td>\n</tr>`, '\n')}</table>`,
  'a box for each line': `<pre><button>Kopieren</button>${eachLine((line, n) => `<div class="line"><span style="user-select:none">${n}</span>${line.replaceAll(' ', '&nbsp;')}</div>`, '\n')}</pre>`,
  'lines that only a style sheet breaks': `<pre>${eachLine((line) => `<span class="code-line">${line}</span>`)}</pre>`,
};

for (const [name, inside] of Object.entries(HIGHLIGHTED)) {
  test(`code comes without its line numbers: ${name}`, () => {
    const page = cleaned(article({ inside }));
    expect(between(page.text)).toBe(CODE);
    expect(between(page.toMarkdown())).toBe(`\`\`\`\n${CODE}\n\`\`\``);
    expect(between(page.toHtml())).toBe(`</p><pre><code>${CODE}</code></pre><p>`);
  });
}

const BLOCKS: Record<string, [html: string, text: string, markdown: string]> = {
  'a formula by itself': [`<p><math display="block">${MATHML}</math></p>`, 'x^2', '```math\nx^2\n```'],
  'a list that starts late': [
    '<ol start="4"><li>Shut the sluice</li><ul><li>Turn the wheel</li></ul><li>Check the weir</li></ol>',
    '4. Shut the sluice\n  Turn the wheel\n5. Check the weir',
    '4. Shut the sluice\n   - Turn the wheel\n5. Check the weir',
  ],
  'a list that counts down in letters': [
    '<ol reversed type="a"><li>Shut the sluice<li>Check the weir</ol>',
    'b. Shut the sluice\na. Check the weir',
    '- b. Shut the sluice\n- a. Check the weir',
  ],
  'a table with blocks, spans and gaps': [
    `<table><caption>Levels of the river</caption><tr><th>Day<th>Level<th>Steps
     <tr><td rowspan="2">Monday<td><td><ol><li>Shut a | b<li>Wait</ol><tr><td>4<br>5<td><p>Rest.</p><pre>go</pre></table>`,
    'Levels of the river\n\nDay\tLevel\tSteps\nMonday\t\t1. Shut a | b; 2. Wait\n\t4; 5\tRest. go',
    'Levels of the river\n\n| Day | Level | Steps |\n| - | - | - |\n| Monday | | 1. Shut a \\| b; 2. Wait |\n| | 4; 5 | Rest. `go` |',
  ],
  'code that is a number': [
    '<pre class="line-numbers">42</pre><pre class="line-numbers">7</pre>',
    '42\n\n7',
    '```\n42\n```\n\n```\n7\n```',
  ],
  'an order with numbered lines': [
    '<table><tr><th>Line<th>Item<th>Price<tr><td class="line-number">1<td class="code">Sandbag<td class="strike">5</table>',
    'Line\tItem\tPrice\n1\tSandbag\t5',
    '| Line | Item | Price |\n| - | - | - |\n| 1 | Sandbag | 5 |',
  ],
  'numbered lines that are no code': [
    '<p><span class="line-number">12</span> The water came up to the door of the mill that night.</p>',
    '12 The water came up to the door of the mill that night.',
    '12 The water came up to the door of the mill that night.',
  ],
};

for (const [name, [inside, text, markdown]] of Object.entries(BLOCKS)) {
  test(`exact: ${name}`, () => {
    const page = cleaned(article({ inside }));
    expect(between(page.text)).toBe(text);
    expect(between(page.toMarkdown())).toBe(markdown);
  });
}

test('HTML keeps scripts and readings as markup, and a formula once', () => {
  const html = [INLINE['raised by a style'], INLINE.ruby, INLINE.KaTeX].map(([markup]) => markup).join(' ');
  expect(cleaned(article({ inside: `<p>${LEAD} ${html}</p>` })).toHtml()).toContain(
    '10<sup>9</sup> <ruby>駅<rt>えき</rt></ruby>の <code class="language-math">x^2</code></p>',
  );
});

test('an exponent survives in a sentence from which a style sheet hides words', () => {
  const inside = `<p>${LEAD} 10<sup>9</sup><span class="tip">a billion</span> drops.</p>`;
  expect(cleaned(article({ head: '<style>.tip{display:none}</style>', inside })).text).toContain('10⁹ drops');
});

const TOPIC = 'This part of the plan tells each household what it should do, and whom to ask when the water rises.';
const SECTIONS = {
  id: (name, title) => `<section id="${name}"><h2>${title}</h2><p>${TOPIC}</p></section>`,
  class: (name, title) => `<div class="section ${name}"><h2>${title}</h2><p>${TOPIC}</p></div>`,
  heading: (name, title) => `<h2 id="${name}">${title}<a class="headerlink" href="#${name}">¶</a></h2><p>${TOPIC}</p>`,
};

for (const [place, section] of Object.entries(SECTIONS)) {
  test(`a section stays though its ${place} repeats a title that sounds like noise`, () => {
    for (const title of ['Cookies', 'Comments', 'Share', 'Navigation', 'Ads']) {
      const { text } = cleaned(article({ inside: section(title.toLowerCase(), title) }));
      expect(between(text)).toBe(`${title}\n\n${TOPIC}`);
    }
  });
}

test('a notice that is named after its title still goes', () => {
  const after =
    '<div id="cookies"><h2>Cookies</h2><p>We use cookies to count visits and to remember you.</p><button>Accept</button></div>';
  expect(cleaned(article({ after })).text).not.toContain('cookies');
});

test('a list and a table that end an article are kept', () => {
  const prose = [
    'A tin of wax lasts for about a year, and most of the shops that we visited this spring still had some left.',
    'Apply it in thin coats and let each of them dry, because a thick one cracks on the first cold morning.',
  ];
  const { text } = cleaned(`<title>Waxing</title><nav><a href=/>Home</a></nav><article><h1>Waxing</h1>
    <p>${prose.join('<p>')}<ol><li>Brush<li>Wax</ol><table><tr><th>Wax<th>Use<tr><td>Hard<td>Winter</table></article>`);
  expect(text).toMatch(/morning\.\s+1\. Brush\s+2\. Wax\s+Wax\tUse\s+Hard\tWinter$/);
});
