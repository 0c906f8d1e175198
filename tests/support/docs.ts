import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT } from './cli.js';

export const readDoc = (file: string) => readFileSync(join(ROOT, file), 'utf8');

export const MANUAL = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name.replaceAll('\\', '/')}`);

/** The fenced blocks of a Markdown text. `file` is the path that a comment on the first line gives. */
export function blocksOf(markdown: string) {
  return [...markdown.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, code]) => ({
    language,
    code,
    file: /^(?:#|\/\/) ([\w/-]+\.\w+)\n/.exec(code)?.[1],
  }));
}

/** Each line that a page shows must be in the output. An ellipsis stands for any text. */
export function expectShown(output: string, shown: string) {
  for (const part of shown.split(/[\n…]/).filter(Boolean)) expect(output).toContain(part);
}
