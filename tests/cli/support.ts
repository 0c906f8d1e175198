import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, jsonLines, wrapwright } from '../support/cli.js';

export const card = (id: number, name: string, price: string) =>
  `<li class="card"><a class="name" href="/products/${id}">${name}</a> <b class="price">${price}</b></li>`;
export const catalogue = (heading: string, ...cards: string[]) =>
  `<!doctype html>\n<h1>${heading}</h1>\n<ul>\n${cards.join('\n')}\n</ul>\n`;

export const BOOTS = catalogue(
  'Boots',
  card(1, 'Fell boot', '£116.00'),
  card(2, 'Yard boot', '£153.50'),
  card(3, 'Moor boot', '£190.00'),
);
export const HATS = catalogue('Hats', card(7, 'Cap', '£9.00'), card(8, 'Beret', '£21.00'));

/** A folder to run commands in. Its package.json keeps the repository's Playwright config out of sight. */
export function projectWith(files: Record<string, string | Uint8Array> = {}) {
  const cwd = folderWith({ 'package.json': '{}', 'boots.html': BOOTS, 'hats.html': HATS, ...files });
  const cli = (...args: string[]) => wrapwright(args, { cwd });
  return {
    cwd,
    cli,
    read: (file: string) => readFileSync(join(cwd, file), 'utf8'),
    dataOf: async (input: string) => jsonLines((await cli('extract', 'shop', input)).stdout)[0]?.data,
  };
}

/** A project whose wrapper `shop` has these keys after its version, and one snapshot. */
export const shopWith = (keys: string, files: Record<string, string | Uint8Array> = {}) =>
  projectWith({ 'shop/wrapper.yaml': `version: 1\n${keys}\n`, 'shop/snapshots/page-1.html': BOOTS, ...files });
