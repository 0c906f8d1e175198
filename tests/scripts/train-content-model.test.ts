import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { binned, boost } from '../../scripts/train/boosting.mjs';
import { labelBlocks } from '../../scripts/train/labels.mjs';
import { seededRandom } from '../../src/base/random.js';
import { compileTrees } from '../../src/dust/content/model/trees.js';
import { article, PARAGRAPHS } from '../dust/content/pages.js';
import { folderWith, ROOT, run } from '../support/cli.js';

const TRAINER = join(ROOT, 'scripts/train-content-model.mjs');
const MODEL = join(ROOT, 'src/dust/content/model/content.model.json');

test('a heading is content, and its copy in a table of contents is not', () => {
  const texts = ['Home', 'The weir', 'The mill', 'The weir', 'It held through the night.', 'Share this'];
  expect(labelBlocks(texts, 'The weir\n\nIt held through the night.').hits).toEqual([0, 0, 0, 2, 5, 0]);
});

test('stored trees give what the trainer saw, and learn a rule of two features', () => {
  const random = seededRandom(3);
  const rows = Array.from({ length: 400 }, () => Float64Array.from({ length: 60 }, random));
  const targets = rows.map(([a, b]) => Number(a! > 0.5 || b! > 0.8));
  const weights = rows.map(() => 0.2);
  const columns = Array.from({ length: 60 }, (_, feature) =>
    binned(
      rows.map((row) => row[feature]),
      weights,
    ),
  );
  const { trees, scores } = boost({ columns, targets, weights }, [...rows.keys()]);
  const judged = rows.map(compileTrees(trees));
  // The last trees are skipped once a score is far from even.
  const open = [...judged.entries()].filter(([, score]) => Math.abs(score) < 3);
  expect(open.length).toBeGreaterThan(0);
  for (const [row, score] of open) expect(score).toBeCloseTo(scores[row], 6);
  expect(judged.filter((score, row) => Number(score > 0) !== targets[row]).length).toBeLessThan(20);
});

test('training twice gives the same bytes, with the features of the shipped model', async () => {
  test.slow();
  const files: Record<string, string> = {};
  const pages: Record<string, object> = {};
  for (let site = 0; site < 30; site++) {
    files[`data/news/pages/${site}.html`] = article();
    pages[`${site}.html`] = { url: `https://post-${site}.example/`, type: 'article', text: PARAGRAPHS.join('\n') };
  }
  const cwd = folderWith({ ...files, 'data/news/truth.json': JSON.stringify({ pages }) });
  const train = async (output: string) => {
    const { code, stderr } = await run(process.execPath, [TRAINER, 'data', '--output', output], { cwd });
    expect(code, stderr).toBe(0);
    return readFileSync(join(cwd, output), 'utf8');
  };
  const text = await train('first.json');
  expect(await train('second.json')).toBe(text);
  const validation = await run(process.execPath, [TRAINER, 'data', '--output', 'unused', '--cross-validate'], { cwd });
  expect(validation.stdout).toMatch(/'news: article' +│ 30 +│ (1|0\.9)/);
  expect(JSON.parse(text).names['<nav>']).toBeLessThan(0);
  expect(JSON.parse(text).features).toBe(JSON.parse(readFileSync(MODEL, 'utf8')).features);
});

test('the model is under 300 kB', () => {
  expect(statSync(MODEL).size).toBeLessThan(300_000);
});
