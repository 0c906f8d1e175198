import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { readSession, writeSession } from '../../src/browser/session/file.js';
import { editAttributes } from '../../src/browser/snapshot/markup-edits.js';
import { loadWrapper } from '../../src/jobs/library.js';
import { captureInput } from '../../src/jobs/snapshot/capture.js';
import { parsePage } from '../../src/page/parse/parse.js';
import { nameFromAddress, readSnapshot, saveSnapshot, snapshotHtml, stylesFileOf } from '../../src/store/snapshots.js';
import { snapshotNames } from '../../src/store/wrapper-folder.js';
import { keepSecretsOf } from '../../src/wrapper/access/secrets.js';
import { textsIn } from '../browser/support.js';
import { folderWith, ROOT } from '../support/cli.js';
import { expect, test } from '../support/server.js';

test('names a snapshot after its address', () => {
  const names = {
    'https://shop.example/': 'home',
    'https://shop.example/products/7/index.html?tab=care&utm_source=x&token=abc': 'products-7-tab-care',
    'https://shop.example/caf%C3%A9/..%2F..%2Fetc': 'café-etc',
    'https://shop.example/in?user=ada&password=hunter2': 'in-user-ada',
    'https://shop.example/con': 'con-page',
    'C:\\pages\\Page 1.html.gz': 'page-1',
    '-': 'page',
  };
  expect(Object.keys(names).map(nameFromAddress)).toEqual(Object.values(names));
});

test('never overwrites unasked, and stays in its folder', () => {
  const folder = folderWith();
  const capture = { html: '<p>One', url: 'https://ada:pw@shop.example/list', styles: 'p{}' };
  const { file } = saveSnapshot(folder, capture);
  expect(parsePage(readFileSync(file)).url).toBe('https://shop.example/list');
  expect(saveSnapshot(folder, capture).page).toBe('snapshots/list-2.html');
  expect(() => saveSnapshot(folder, capture, { name: 'LIST' })).toThrow('snapshot-exists');
  expect(() => saveSnapshot(folder, capture, { name: '../list' })).toThrow('bad-name');
  saveSnapshot(folder, { html: '<p>Two' }, { name: 'list.html', overwrite: true });
  expect(textsIn(readSnapshot(file).html, 'p')).toEqual(['Two']);
  expect(existsSync(stylesFileOf(file))).toBe(false);
  expect(snapshotNames(folder)).toEqual(['snapshots/list-2.html', 'snapshots/list.html']);
});

test('stores a plain page as UTF-8 without its secrets, and warns of a key', async ({ serve }) => {
  process.env.TEST_API_TOKEN = 'from-the-environment';
  const markup = `<meta charset=windows-1252><meta name="csrf-token" content="s3cret"><p>café</p>
    <input type=hidden name=authenticity_token value=s3cret><input value='s3cret' TYPE="Password">
    <noscript><input type="hidden" name="csrf" value="s3cret"></noscript><input type="hidden" name="author" value="Ada">
    <a href="/?t=from-the-environment"></a><script>const key = "${'AKIA'}${'EXAMPLE0'.repeat(2)}"</script>`;
  const site = await serve({ '/': Buffer.from(markup, 'latin1') });
  const capture = await captureInput(site.url, { headers: { 'x-token': '${TEST_API_TOKEN}' } });
  const { file, warnings } = saveSnapshot(folderWith(), capture);
  const stored = readFileSync(file, 'utf8');
  expect(stored).not.toMatch(/s3cret|from-the-environment|<meta charset=windows-1252/);
  expect(stored).toMatch(/café.*value="Ada"/s);
  expect(warnings).toMatchObject([
    { code: 'possible-secret', message: 'This looks like an AWS access key.', place: { file, line: 5 } },
  ]);
});

test('editing attributes leaves all other markup as it is', () => {
  const parts = ['<input', '<script>', '</script>', '<!--', '-->', '>', ' a', '=', '"', "'", '/', '<', 'x'];
  const untouched = (jumble: string[]) =>
    editAttributes(jumble.join(''), () => ({ a: (written) => written })) === jumble.join('');
  fc.assert(fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 12 }), untouched), { seed: 1, numRuns: 1000 });
});

test('opens the first version of a rendered snapshot, its styles and a session', () => {
  const sample = (name: string) => join(ROOT, 'tests/samples/v1', name);
  const { html, styles } = readSnapshot(sample('rendered-snapshot.html'));
  expect(textsIn(html, '.job, .day')).toEqual([
    'Fell boot, new soles',
    'Moor boot, new heels',
    'Tarn boot, restitching',
    'Weekdays',
    'Saturday',
    'Sunday',
  ]);
  expect(styles).toContain('wrapwright styles 1');
  const folder = folderWith({ '.wrapwright/session.json': readFileSync(sample('session.json')) });
  expect(readSession(folder, '0123456789abcdef')?.cookies).toMatchObject([{ name: 'session' }]);
  expect(readSession(folder, 'another account')).toBeUndefined();
});

test('opens the first version of wrappers that read a JSON answer and a fetched one', async () => {
  for (const [name, snapshot] of Object.entries({ 'json-answer': 'api-boots', 'fetched-answer': 'boots-1' })) {
    const folder = join(ROOT, 'tests/samples/v2', name);
    const stored = (ending: string) => readFileSync(join(folder, 'snapshots', snapshot + ending), 'utf8');
    const { data } = await (await loadWrapper(folder)).extract(stored('.html'));
    expect(data).toEqual(JSON.parse(stored('.expected.json')));
  }
});

test('a secret is redacted however the page writes it, and data from the environment is not', () => {
  const environment = {
    PIN_TOKEN: 'tea & "cake"',
    LONGER_KEY: 'tea & "cake" at four',
    AUTHOR: 'Jane Austen',
    KEYWORD: 'waterproof',
  };
  const each = Object.keys(environment).map((name) => ({ fill: 'input', value: `\${${name}}` }));
  const forms = [
    'tea &amp; "cake"',
    'tea &amp; &quot;cake&quot;',
    'tea+%26+%22cake%22',
    'tea & \\"cake\\"',
    environment.LONGER_KEY,
  ];
  const html = `<p>${forms.join(' ')} Jane Austen waterproof`;
  keepSecretsOf({ each }, environment);
  expect(textsIn(snapshotHtml({ html }), 'p')).toEqual([`${'REDACTED '.repeat(forms.length)}Jane Austen waterproof`]);
});

test('a link in a wrapper leads no snapshot or session out of its folder', () => {
  const root = folderWith({ 'shop/wrapper.yaml': '', 'outside/own.txt': '' });
  const [shop, outside] = [join(root, 'shop'), join(root, 'outside')];
  for (const name of ['snapshots', '.wrapwright']) symlinkSync(outside, join(shop, name), 'junction');
  expect(() => saveSnapshot(shop, { html: '<p>One' })).toThrow('This is a link');
  expect(() => writeSession(shop, 'ada', { cookies: [], origins: [] })).toThrow('This is a link');
  expect(readdirSync(outside)).toEqual(['own.txt']);
});
