import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { seededRandom } from '../../src/base/random.js';
import { assignFolds } from '../../src/dust/evaluation/classification.js';
import { classesOfClusters } from '../../src/dust/evaluation/clustering.js';
import { evaluateCleaning } from '../../src/dust/evaluation/evaluate.js';
import { cosineMatrix, principalCoordinates } from '../../src/dust/evaluation/vector-space.js';
import { evaluateClasses, pagesInClasses } from '../../src/jobs/noise/eval.js';
import { evaluationReport } from '../../src/report/noise-eval.js';
import { folderWith, wrapwright } from '../support/cli.js';

const TOPICS = {
  boots: 'leather sole lace heel wax welt tread ankle',
  bread: 'flour yeast dough oven crust knead loaf crumb',
  stars: 'comet orbit nebula lens planet galaxy moon dust',
};

/** Each of three sites has pages of every topic, under a menu that outweighs them. */
function classes() {
  const random = seededRandom(1);
  const files: Record<string, string> = {};
  for (const [topic, vocabulary] of Object.entries(TOPICS)) {
    const words = vocabulary.split(' ');
    const sentence = () =>
      `The ${Array.from({ length: 14 }, () => words[Math.floor(random() * 8)]).join(' and the ')}.`;
    for (let n = 0; n < 6; n++) {
      const menu = Array.from({ length: 150 }, (_, i) => `<li><a href="/${i}">site${n % 3}item${i}</a></li>`).join('');
      const article = `<h1>On ${topic}</h1><p>${sentence()} ${sentence()}</p><p>${sentence()} ${sentence()}</p>`;
      files[`in/${topic}/${n}.html`] = `<nav><ul>${menu}</ul></nav><main><article>${article}</article></main>`;
    }
  }
  return files;
}

test('where templates hide the topics, cleaning brings them out, the same on every run', async ({ page }) => {
  const cwd = folderWith(classes());
  const run = () => wrapwright(['noise', 'eval', 'in', '--format', 'json'], { cwd });
  const { code, stdout } = await run();
  const { raw, cleaned } = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(raw.clustering.accuracy).toBeCloseTo(1 / 3);
  const confusion = [0, 1, 2].map((row) => [0, 1, 2].map((column) => (row === column ? 6 : 0)));
  expect([cleaned.clustering, cleaned.classification]).toEqual(Array(2).fill({ fScore: 1, accuracy: 1, confusion }));
  expect((await run()).stdout).toBe(stdout);

  await page.setContent(readFileSync(join(cwd, 'reports/noise-eval.html'), 'utf8'));
  await expect(page.getByRole('table')).toHaveCount(4);
  await expect(page.getByRole('img', { name: 'Clustering' })).toContainText('0.333');
  await expect(page.getByRole('img', { name: 'Cleaned pages' }).locator('path')).toHaveCount(18);
});

test('a loss is reported as one, empty pages give numbers, and names stay text', () => {
  const pages = Object.entries(TOPICS).flatMap(([topic, raw]) =>
    [1, 2].map((n) => ({ name: `${topic}${n}`, label: `<b>${topic}`, group: `${topic}${n}`, raw, cleaned: '' })),
  );
  const evaluation = evaluateCleaning(pages, 1);
  expect(evaluation.raw.clustering.fScore).toBe(1);
  expect(evaluation.cleaned.clustering.fScore).toBeCloseTo(0.5 / 3);
  const report = evaluationReport(evaluation);
  expect(report).toContain('-0.833');
  expect(report).not.toMatch(/NaN|<b>/);
});

test('principal coordinates keep the distances between TF-IDF vectors', () => {
  const documents = fc.array(fc.array(fc.constantFrom(...'abcdef')), { minLength: 2, maxLength: 8 });
  const property = fc.property(documents, (terms) => {
    const cosines = cosineMatrix(terms);
    const { points } = principalCoordinates(cosines);
    const [first = [], second = []] = points;
    const squared = first.reduce((total, x, axis) => total + (x - (second[axis] ?? 0)) ** 2, 0);
    expect(squared).toBeCloseTo(cosines.get(0, 0) + cosines.get(1, 1) - 2 * cosines.get(0, 1), 6);
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
});

test('the cosine weighs rare terms more', () => {
  const [common, rare] = [Math.log(4 / 3), Math.log(4 / 2)];
  const cosines = cosineMatrix([['a', 'b'], ['a', 'b', 'alone'], ['a']]);
  expect(cosines.get(0, 1)).toBeCloseTo(1);
  expect(cosines.get(0, 2)).toBeCloseTo(common / Math.hypot(common, rare));
});

test('a site stays in one fold, and no two clusters get one class', () => {
  const [a1, a2, b, c, d1, d2] = assignFolds([0, 0, 0, 1, 1, 1], [...'aabcdd'], seededRandom(1));
  expect([a1 === a2, d1 === d2, a1 === b, c === d1]).toEqual([true, true, false, false]);
  expect(classesOfClusters([5, 5, 5, 6, 6, 6], [0, 0, 0, 0, 0, 1])).toEqual([0, 0, 0, 1, 1, 1]);
});

test('a folder that is not laid out in classes is refused', () => {
  const folder = folderWith({ 'stray.html': '<p>' });
  const pages = (...names: string[]) => names.map((name) => ({ source: join(folder, name), raw: '', cleaned: '' }));
  expect(() => pagesInClasses(folder)).toThrow(/"stray.html" is in no class/);
  expect(() => pagesInClasses(join(folder, 'gone'))).toThrow(/no such folder/);
  expect(() => evaluateClasses(folder, pages('a/1', 'a/2'), 1)).toThrow(/holds 1 class/);
  expect(() => evaluateClasses(folder, pages('a/1', 'a/2', 'b/1'), 1)).toThrow(/"b" has one page/);
});
