import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ROOT } from '../support/cli.js';
import { MANUAL, readDoc } from '../support/docs.js';

const PAGES = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...MANUAL];

const anchorsOf = (page: string) =>
  (readDoc(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('the architecture page names every folder of the source, and nothing that is not there', () => {
  const named = readDoc('docs/how-it-works/architecture.md').match(/(?<=`)[\w/-]+\/([\w-]+\.(ts|mjs))?(?=`)/g) ?? [];
  expect(named.filter((path) => !['src', '.'].some((home) => existsSync(join(ROOT, home, path))))).toEqual([]);
  const folders = readdirSync(join(ROOT, 'src')).filter((name) => !name.includes('.'));
  expect(folders.filter((name) => !named.includes(`${name}/`))).toEqual([]);
});

test('every link between the pages leads somewhere, and the README lists them all', () => {
  const broken = PAGES.flatMap((page) =>
    [...readDoc(page).matchAll(/\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const exists = existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return exists ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !readDoc('README.md').includes(`(${page}`))).toEqual([]);
});
