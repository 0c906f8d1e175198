import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { parse } from 'yaml';
import { parsePage } from '../../src/page/parse/parse.js';
import { dataOf } from '../../src/wrapper/data.js';
import { parseLearned } from '../../src/wrapper/learned.js';
import { compileWrapper } from '../../src/wrapper/match.js';
import { ROOT } from '../support/cli.js';

test('every key and feature of version 1 is read whole, and runs', () => {
  const text = readFileSync(join(ROOT, 'tests/samples/v1/filters-with-every-key.yaml'), 'utf8');
  const learned = parseLearned(text, 'filters.yaml');
  expect(learned).toEqual(parse(text));
  const wrapper = { definition: { version: 1 as const, patterns: { everything: {} } }, learned };
  const page = parsePage('<script type="application/ld+json">{"@type":"Product","name":"Boot"}</script><h1>Boot</h1>');
  expect(compileWrapper(wrapper)(page)[0]?.tallies.map(({ text }) => text)).toEqual(['Boot']);
  expect(dataOf(compileWrapper(wrapper)(parsePage('<p>')), wrapper).data).toEqual({ everything: null });
});
