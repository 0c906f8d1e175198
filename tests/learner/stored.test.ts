import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { parse } from 'yaml';
import { parsePage } from '../../src/page/parse/parse.js';
import { dataOf } from '../../src/wrapper/data.js';
import { parseLearned } from '../../src/wrapper/learned.js';
import { compileWrapper } from '../../src/wrapper/match.js';
import { ROOT } from '../support/cli.js';

const sample = (version) => readFileSync(join(ROOT, `tests/samples/v${version}/filters-with-every-key.yaml`), 'utf8');

test('every key and feature of version 1 is read whole, and runs', () => {
  const text = sample(1);
  const learned = parseLearned(text, 'filters.yaml');
  expect(learned).toEqual(parse(text));
  const wrapper = { definition: { version: 1 as const, patterns: { everything: {} } }, learned };
  const page = parsePage('<script type="application/ld+json">{"@type":"Product","name":"Boot"}</script><h1>Boot</h1>');
  expect(compileWrapper(wrapper)(page)[0]?.tallies.map(({ text }) => text)).toEqual(['Boot']);
  expect(dataOf(compileWrapper(wrapper)(parsePage('<p>')), wrapper).data).toEqual({ everything: null });
});

test('every key and feature that version 2 adds is read whole, and runs', () => {
  const learned = parseLearned(sample(2), 'filters.yaml');
  expect(learned).toEqual(parse(sample(2)));
  const wrapper = { definition: { version: 1 as const, patterns: { shown: {}, fetched: {} } }, learned };
  const dataIn = (source) => dataOf(compileWrapper(wrapper)(parsePage(source)), wrapper).data;
  expect(dataIn('<h1>Fell <em>boot</em><small>new</small></h1>')).toEqual({ shown: 'Fell boot', fetched: null });
  expect(dataIn('{"name": "Yard boot"}').fetched).toBe('Yard boot');
});
