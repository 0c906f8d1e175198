import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { UsageError } from '../../src/base/problem.js';
import { judgeBlocks } from '../../src/dust/content/judge.js';
import { scannerFor } from '../../src/dust/injected/scan.js';
import { formatSiteModel, learnSiteModel, parseSiteModel, withAccepted } from '../../src/dust/site-model.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { SCRIPT, shopPage } from '../dust/injected/shop.js';
import { ROOT } from '../support/cli.js';

const SEEDED = { seed: 8, numRuns: Number(process.env.FUZZ_RUNS ?? 100) };
const SAMPLE = readFileSync(`${ROOT}/tests/samples/v1/site.yaml`, 'utf8');
const textOf = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((chosen) => chosen.join(''));

test('a damaged site model gives a usage error, or scans, cleans and can be written again', () => {
  const page = parsePage(shopPage({ added: SCRIPT }));
  const inserted = textOf([...'{}[]:,#*&!|<>"\n -0', 'null', '1e3', '&a ', '*a', '<<: ', ':not(', '__proto__'], 3);
  const property = fc.property(fc.nat(SAMPLE.length), fc.nat(12), inserted, (start, length, text) => {
    let file: ReturnType<typeof parseSiteModel>;
    try {
      file = parseSiteModel(SAMPLE.slice(0, start) + text + SAMPLE.slice(start + length), 'site.yaml');
    } catch (error) {
      return expect(error).toBeInstanceOf(UsageError);
    }
    expect(scannerFor(file.value)(page).map(({ finding }) => finding.id)).not.toHaveLength(0);
    expect(judgeBlocks(page, file.value.template).chances).not.toContain(Number.NaN);
    expect(parseSiteModel(withAccepted(file, ['ad:1']), 'site.yaml').value.accepted).toContain('ad:1');
  });
  fc.assert(property, SEEDED);
});

test('the model of any pages opens as it was learned, and finds no foreign code in them', () => {
  const odd = textOf([...'a1:#*&{[,"\'\\ .é😀\0\u0085\u2028', 'null', 'true', '__proto__', '- ', '0x1'], 4);
  const piece = fc.tuple(fc.constantFrom('<p>', '<p class="', '<null', '<script src="//', '<a href="//h'), odd);
  const property = fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
    const html = pieces.map(([start, text]) => `${start}${text}">${start.includes('script') ? '</script>' : text}`);
    const pages = ['One', 'Two'].map((name) => parsePage(`<h1>${name}</h1>${html.join('')}`));
    const model = learnSiteModel(pages);
    const { value } = parseSiteModel(formatSiteModel(model), 'site.yaml');
    expect(value).toEqual(model);
    expect(pages.flatMap(scannerFor(value)).map(({ finding }) => finding.id)).toEqual([]);
  });
  fc.assert(property, SEEDED);
});
