import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Outcomes } from '../../src/jobs/check/outcomes.js';
import { readHistory } from '../../src/store/history.js';
import { storedWrapper } from '../monitor/support.js';
import { folderWith, jsonLines, ROOT, wrapwright } from '../support/cli.js';
import { expect, test } from '../support/server.js';

const SOURCE = 'https://shop.example/boots';
const day = (number: number) => new Date(Date.UTC(2027, 0, number));
const boots = (length: number) => `<ul>${Array.from({ length }, (_, i) => `<li>Boot ${i}</li>`).join('')}</ul>`;

/** Each call is the next day's run. A number is a page with so many records. */
function daily(keys: object = {}, flags: object = {}) {
  const history = join(folderWith({ 'history.jsonl': '' }), 'history.jsonl');
  const wrapper = { definition: { url: SOURCE, patterns: { boot: { many: true } }, ...keys } };
  let days = 0;
  return (...runs: (number | object)[]) =>
    runs.map((seen) => {
      const judged = typeof seen === 'number' ? { verdict: seen ? 'ok' : 'empty', records: { boot: seen } } : seen;
      const outcomes = new Outcomes({ history, ...flags }, day(++days));
      const result = { source: SOURCE, problems: [], warnings: [], ...judged };
      const page = outcomes.add({ folder: days % 2 ? 'shop' : './shop/', wrapper, result });
      outcomes.save();
      return page;
    });
}
const failures = (pages) => pages.map(({ fails }) => Number(fails)).join('');

test('a sudden fall fails for as long as it lasts', () => {
  const pages = daily()(24, 22, 25, 11, 11, 11, 11, 0, 23);
  expect(failures(pages)).toBe('000111110');
  expect(pages[6]).toMatchObject({
    verdict: 'changed',
    since: day(4).toISOString(),
    problems: [{ code: 'fewer-records', message: expect.stringContaining('11 records; earlier runs had 22') }],
  });
  expect(pages[8].since).toBeUndefined();
});

test('a list may be short, shrink slowly, swing as it always has, or be allowed to by min', () => {
  expect(failures(daily()(4, 1, 0, 3))).toBe('0000');
  expect(failures(daily()(30, 25, 20, 16, 13))).toBe('00000');
  expect(failures(daily()(3, 2, 30, 28, 31, 2))).toBe('000000');
  expect(failures(daily({ patterns: { boot: { many: true, min: 1 } } })(24, 24, 2))).toBe('000');
});

test('the third run without an answer fails, unless --fail-on says otherwise', () => {
  const [blocked, down] = [{ verdict: 'blocked' }, { verdict: 'unreachable' }];
  const pages = daily()(blocked, blocked, 9, blocked, down, blocked);
  expect(failures(pages)).toBe('000001');
  expect(pages[5]).toMatchObject({ since: day(4).toISOString(), problems: [{ code: 'still-failing' }] });
  expect(failures(daily({}, { failOn: ['changed'] })(down, down, down))).toBe('000');
});

test("a wrapper's own address that is gone fails at once, and another does not", () => {
  const gone = { verdict: 'unreachable', status: 404 };
  expect(failures(daily()(gone, { ...gone, source: `${SOURCE}/1` }))).toBe('10');
});

test('a snooze ends on its day', () => {
  const snooze = { until: '2027-01-03', reason: 'New site' };
  const pages = daily({ snooze })(9, { verdict: 'changed' }, { verdict: 'changed' });
  expect(failures(pages)).toBe('001');
  expect(pages.map(({ snoozed }) => snoozed)).toEqual([undefined, snooze, undefined]);
});

test('a history of version 1 opens, also after a run that was killed, and no other file does', () => {
  const sample = readFileSync(join(ROOT, 'tests/samples/v1/history.jsonl'), 'utf8');
  const file = (text: string) => join(folderWith({ 'runs.jsonl': text }), 'runs.jsonl');
  const history = file(sample);
  appendFileSync(history, '{"version":1,"time":"20');
  const outcomes = new Outcomes({ history });
  const result = { source: SOURCE, verdict: 'changed', problems: [], warnings: [] };
  expect(outcomes.add({ folder: 'shop', result }).since).toBe('2026-12-25T05:17:00.000Z');
  outcomes.save();
  expect(readHistory(history).map(({ pages }) => pages[0].verdict)).toEqual(['ok', 'blocked', 'changed']);
  expect(() => readHistory(file(sample.replaceAll('"version":1', '"version":2')))).toThrow('newer-format');
  expect(() => readHistory(file(`${sample}[]`))).toThrow('runs.jsonl:3');
  expect(() => readHistory(file(sample.replace('24}', '24,}')))).toThrow('runs.jsonl:1');
  expect(() => readHistory(file('{"source":"page.html","data":{}}'))).toThrow('not-our-file');
});

test('the command keeps the history, draws it, and shows a failure that is snoozed', async ({ serve }) => {
  let length = 18;
  const site = await serve((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(boots(length)),
  );
  const learn = (keys = {}) =>
    storedWrapper({ boot: { many: true, rule: { css: 'li' } } }, boots(18), { url: site.url, ...keys });
  const check = async (...flags: string[]) => {
    const { code, stdout } = await wrapwright(['check', 'shop', '--format', 'jsonl', ...flags], { cwd: folderWith() });
    return { code, ...jsonLines(stdout)[0] };
  };
  await learn();
  await check('--history', 'runs.jsonl');
  length = 1;
  expect(await check()).toMatchObject({ code: 0, verdict: 'ok', warnings: [{ code: 'fewer-records' }] });
  const { since, ...fallen } = await check('--history', 'runs.jsonl');
  expect(fallen).toMatchObject({ code: 1, verdict: 'changed' });
  const snooze = { until: '9999-01-01' };
  await learn({ snooze });
  expect(await check('--history', 'runs.jsonl')).toMatchObject({ code: 0, verdict: 'changed', since, snoozed: snooze });
  const report = readFileSync(join(folderWith(), 'reports/check/index.html'), 'utf8');
  expect(report).toContain('ok 18, changed 1, changed 1');
  expect(report).toContain('Snoozed until 9999-01-01');
});
