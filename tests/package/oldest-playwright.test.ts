import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { OUTSIDE_THE_RUNNER, ROOT, run } from '../support/cli.js';
import { expect, type Handler, test } from '../support/server.js';

// The oldest Playwright that package.json accepts, in a project that was there first.
const { scripts: _, ...MANIFEST } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const OLDEST = MANIFEST.peerDependencies['@playwright/test'].replace('^', '');

const OWN_SPEC = `import { expect, test } from 'wrapwright/test';
test('a locator reaches into a frame', async ({ page, wrappers }) => {
  await page.setContent('<iframe srcdoc="<h1>Boots</h1>"></iframe>');
  await expect(wrappers.define({ patterns: { title: { rule: { css: 'h1' } } } }).locator(page, 'title')).toHaveText('Boots');
});`;

let home: string;
test.beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'wrapwright-oldest-'));
});
test.afterEach(() => rmSync(home, { recursive: true, force: true }));

test(`beside Playwright ${OLDEST}, specs follow the project's config, and fail when they should`, async ({ serve }) => {
  test.setTimeout(400_000);
  const site = { body: '<h1>Members</h1><p>Price: <b class="price">116</b></p>' };
  const members: Handler = ({ headers }, response) => {
    const isLetIn = headers.cookie === 'member=ann' && headers['x-preview'] === 'on';
    const isGerman = headers['accept-language']?.startsWith('de');
    response.writeHead(isLetIn && isGerman ? 200 : 403, { 'content-type': 'text/html' });
    response.end(isLetIn ? `<!doctype html><title>Shop</title>${site.body}` : '<h1>Forbidden</h1>');
  };
  const { url } = await serve({ '/plain': members, '/drawn': members });
  const cookie = { name: 'member', value: 'ann', domain: '127.0.0.1', path: '/', expires: -1, sameSite: 'Lax' };
  const use = { baseURL: url, storageState: 'state.json', extraHTTPHeaders: { 'x-preview': 'on' }, locale: 'de-DE' };
  const config = { testDir: './e2e', workers: 1, reporter: [['list'], ['wrapwright/reporter']], use };
  const project = join(home, 'project');
  const read = (file: string) => readFileSync(join(project, file), 'utf8');
  const write = (file: string, text: string) => {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), text);
  };
  const shell = async (line: string, code = 0) => {
    const result = await run('bash', ['-c', `PATH="$PWD/node_modules/.bin:$PATH"; ${line}`], {
      cwd: project,
      env: OUTSIDE_THE_RUNNER,
    });
    expect(result.code, `${line}\n${result.stdout}${result.stderr}`).toBe(code);
    return stripVTControlCharacters(result.stdout + result.stderr);
  };
  write('package.json', '{}');
  write('playwright.config.ts', `export default ${JSON.stringify(config, null, 2)};`);
  write('state.json', JSON.stringify({ cookies: [{ ...cookie, httpOnly: false, secure: false }], origins: [] }));
  write('e2e/own.spec.ts', OWN_SPEC);
  write('page.html', site.body);
  for (const path of MANIFEST.files) cpSync(join(ROOT, path), join(home, 'package', path), { recursive: true });
  write('../package/package.json', JSON.stringify(MANIFEST));
  await shell(
    `npm install --prefer-offline --no-audit --no-fund --install-links --ignore-scripts --save-exact @playwright/test@${OLDEST} ../package`,
  );

  await shell('wrapwright init wrappers/plain page.html --example title=Members --example price=116');
  cpSync(join(project, 'wrappers/plain'), join(project, 'wrappers/drawn'), { recursive: true });
  write('wrappers/plain/wrapper.yaml', `${read('wrappers/plain/wrapper.yaml')}url: /plain\n`);
  write('wrappers/drawn/wrapper.yaml', `${read('wrappers/drawn/wrapper.yaml')}url: /drawn\nrender: true\n`);
  write('e2e/wrappers.spec.mts', read('e2e/wrappers.spec.mts').replace("'wrappers'", "'wrappers', { live: true }"));
  expect(await shell('playwright test')).toContain('9 passed');

  site.body = '<main><h1>Members</h1><ul><li>Nothing is priced any more</li></ul></main>';
  write('wrappers/plain/snapshots/page.expected.json', '{ "title": "Members", "price": "161" }');
  rmSync(join(project, 'wrappers/drawn/snapshots/page.expected.json'));
  await shell('playwright test --grep "gives its" --ignore-snapshots --update-snapshots');
  const output = await shell('playwright test --grep "gives its|@live" --trace retain-on-failure', 1);
  expect(output).toMatch(/4 failed\n/);
  expect(output).toContain('Nothing has been approved');
  expect(output).toMatch(/Expected: "161"\s+Received: "116"/);
  expect(output.match(/Verdict: changed/g)).toHaveLength(2);
  const unzip = `require('playwright-core/lib/zipBundle').extract(process.argv[1], { dir: process.argv[1] + '.d' })`;
  for (const name of ['plain', 'drawn']) {
    const zip = `"$PWD"/test-results/*${name}*live*/trace.zip`;
    const network = await shell(`node -e "${unzip}" ${zip} && cat ${zip}.d/*.network`);
    expect(network).toContain(`"url":"${url}/${name}"`);
  }

  const approve = /approve it with: (.*)/.exec(output)?.[1];
  expect(await shell(String(approve))).toContain('1 passed');
  expect(JSON.parse(read('wrappers/plain/snapshots/page.expected.json')).price).toBe('116');
});
