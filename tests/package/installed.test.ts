import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { OUTSIDE_THE_RUNNER, ROOT, run } from '../support/cli.js';
import { expect, test } from '../support/demo.js';
import { blocksOf, expectShown, readDoc } from '../support/docs.js';

// The package is packed and installed once, outside the repository, where nothing of ours can be found by accident.
test.describe.configure({ mode: 'default', timeout: 400_000 });

const SHIPPED = [
  'src',
  'schema',
  'scripts',
  'wrappers',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'README.md',
  'LICENSE',
];
const TSC = join(ROOT, 'node_modules/typescript/bin/tsc');
const STRICT = ['--strict', '--module', 'nodenext', '--target', 'es2023', '--types', 'node'];

let home: string;
let project: string;

async function shell(line: string, cwd: string, code = 0) {
  const result = await run('bash', ['-c', line], { cwd, env: OUTSIDE_THE_RUNNER });
  const output = result.stdout + result.stderr;
  expect(result.code, `${line}\n${output}`).toBe(code);
  return output;
}

function newFolder(name: string) {
  mkdirSync(join(home, name));
  return join(home, name);
}

const linesOf = (code: string) => code.replaceAll('\\\n', '').trim().split('\n');
const isSetUp = (line: string) => /^npm (init|install)/.test(line);

/** A page's blocks after those that are run in the clone. */
const stepsOf = (file: string, url = '') =>
  blocksOf(readDoc(file).replace(/https:\/\/shop\.example|http:\/\/127\.0\.0\.1:8080/g, url)).slice(1);

/** Does what a page says, and holds the output against what it shows. */
async function follow(file: string, demo: { url: string; set(changes: { size: number }): void }) {
  let output = '';
  for (const { language, code, file: named } of stepsOf(file, demo.url)) {
    const size = /^node demo\/serve\.mjs .*--size (\d+)/.exec(code)?.[1];
    if (size) demo.set({ size: Number(size) });
    else if (named) writeFileSync(join(project, named), code);
    else if (language === 'text') expectShown(output, code);
    else {
      output = '';
      for (const line of linesOf(code).filter((one) => !isSetUp(one)))
        output += await shell(line, project, line.endsWith('# exits with 1') ? 1 : 0);
    }
  }
}

test.beforeAll(async () => {
  test.setTimeout(400_000);
  home = mkdtempSync(join(tmpdir(), 'wrapwright-package-'));
  const clone = newFolder('wrapwright');
  for (const path of SHIPPED) cpSync(join(ROOT, path), join(clone, path), { recursive: true });
  const identity = '-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false';
  await shell(`git init -q && git add . && git ${identity} commit -qm Release`, clone);
  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'), 'junction');
  await shell('npm pack', clone);
  project = newFolder('project');
  const setUp = (file: string) => linesOf(stepsOf(file)[0].code).filter(isSetUp);
  expect(setUp('docs/guides/tutorial.md')).toEqual(setUp('README.md'));
  for (const line of setUp('README.md')) await shell(line, project);
});

test.beforeEach(() => {
  const outputs = readdirSync(project).filter((name) => name.startsWith('shop.'));
  for (const path of ['wrappers', 'specs', 'playwright.config.mts', ...outputs])
    rmSync(join(project, path), { recursive: true, force: true });
});

test.afterAll(() => rmSync(home, { recursive: true, force: true }));

test('the README leads to a green suite, which an edited value fails', async ({ demo }) => {
  test.setTimeout(300_000);
  await follow('README.md', demo);
  const schema = /\$schema=(.+)/.exec(readFileSync(join(project, 'wrappers/boot/wrapper.yaml'), 'utf8'))?.[1];
  expect(existsSync(join(project, 'wrappers/boot', String(schema)))).toBe(true);

  // `npm init` makes a CommonJS project, so this spec is loaded with `require`. It needs Chromium to be found.
  writeFileSync(
    join(project, 'specs/own.spec.ts'),
    `import { expect, test } from 'wrapwright/test';
    test('a live page', async ({ page, wrappers }) => {
      await page.goto('${demo.url}/products/2');
      await expect(page).toExtract(wrappers.load('wrappers/boot'), { name: 'Yard boot' });
    });`,
  );
  const snapshot = join(project, 'wrappers/boot/snapshots/products-1.html');
  writeFileSync(snapshot, readFileSync(snapshot, 'utf8').replaceAll('116.00', '119.00'));
  const output = await shell('npx playwright test', project, 1);
  expect(output).toMatch(/✓.*a live page/);
  expect(output).toMatch(/price[^›]*£116\.00[^›]*£119\.00/);
});

test('the tutorial leads to a repaired wrapper', ({ demo }) => follow('docs/guides/tutorial.md', demo));

test('the examples of the API page pass strict TypeScript, and run', async ({ demo }) => {
  const blocks = blocksOf(readDoc('docs/reference/api.md').replaceAll('http://127.0.0.1:8080', demo.url));
  const files = blocks.flatMap(({ file }) => file ?? []);
  for (const { file, code } of blocks) if (file) writeFileSync(join(project, file), code);
  const types = ['--typeRoots', join(ROOT, 'node_modules/@types')];
  expect(await run(process.execPath, [TSC, ...STRICT, ...types, ...files], { cwd: project })).toMatchObject({
    code: 0,
    stdout: '',
  });
  for (const [index, { file }] of blocks.entries())
    if (file) expectShown(await shell(`node ${file.replace('.mts', '.mjs')}`, project), blocks[index + 1].code);
});

test('installed from a git URL, the commands, the library and a spec work', async () => {
  const folder = newFolder('from-git');
  await shell(`npm init -y && npm install git+${pathToFileURL(join(home, 'wrapwright'))}`, folder);
  cpSync(join(ROOT, 'tests/samples/v1/wrapper'), join(folder, 'shop'), { recursive: true });
  rmSync(join(folder, 'shop/filters.yaml'));
  await shell('npx wrapwright learn shop && npx wrapwright types shop --output shop.mts', folder);
  expect(await shell('npx wrapwright extract shop shop/snapshots/page-1.html', folder)).toContain('"name":"Moor boot"');
  writeFileSync(
    join(folder, 'shop.spec.mts'),
    `import { loadWrapper } from 'wrapwright';
    import { expect, test } from 'wrapwright/test';
    import type { ShopData } from './shop.mjs';
    test('the shop', async ({ wrappers }) => {
      const { data } = await (await loadWrapper<ShopData>('shop')).extract('<h1>Hats</h1>');
      // @ts-expect-error: the wrapper has no such pattern.
      expect(data.title).toBeUndefined();
      await expect('<h1>Hats</h1>').toExtract(wrappers.load('shop'), { heading: data.heading?.trim() ?? 'none' });
    });`,
  );
  const flags = [...STRICT, '--typeRoots', join(ROOT, 'node_modules/@types'), '--noEmit', 'shop.spec.mts'];
  expect(await run(process.execPath, [TSC, ...flags], { cwd: folder })).toMatchObject({ code: 0, stdout: '' });
  expect(await shell('npx playwright test', folder)).toContain('1 passed');
});
