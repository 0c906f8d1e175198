import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { mapInputs } from '../../src/inputs/map-inputs.js';
import { folderWith, jsonLines, ROOT, run } from '../support/cli.js';
import { expect, test } from '../support/server.js';

const markup = {
  start:
    () =>
    (page, _, { status }) => ({ html: page.html, status }),
};
const numbered = (amount: number) => Array.from({ length: amount }, (_, i) => `<p>${i}`);
const pageFiles = (pages: string[]) => Object.fromEntries(pages.map((html, i) => [`pages/${i}.html`, html]));

async function all(lines) {
  const list = [];
  for await (const line of lines) list.push(line);
  return list;
}

test('files and addresses come out in order, and a failure stops no other', async ({ serve }) => {
  let answerFirst = () => {};
  const lastIsAnswered = new Promise<void>((resolve) => {
    answerFirst = resolve;
  });
  const { url } = await serve({
    '/first': (_, response) => lastIsAnswered.then(() => response.end('<p>first')),
    '/last': (_, response) => response.end('<p>last', () => setTimeout(answerFirst, 50)),
  });
  const file = join(folderWith({ 'a.html': '<p>file' }), 'a.html');
  expect(
    await all(mapInputs(markup, {}, [`${url}/first`, 'missing.html', file, `${url}/gone`, `${url}/last`])),
  ).toMatchObject([
    { source: `${url}/first`, html: '<p>first' },
    { source: 'missing.html', error: { code: 'cannot-read' } },
    { source: file, html: '<p>file' },
    { source: `${url}/gone`, error: { code: 'http-status', message: expect.stringContaining('404 Not Found') } },
    { source: `${url}/last`, html: '<p>last' },
  ]);
});

test('a task can ask for the pages of error statuses', async ({ serve }) => {
  const { url } = await serve({ '/': { status: 403, body: '<p>Are you a robot?' } });
  expect(await all(mapInputs({ ...markup, anyStatus: true }, {}, [url]))).toEqual([
    { source: url, html: '<p>Are you a robot?', status: 403 },
  ]);
});

test('only a few addresses are fetched ahead of the reader', async ({ serve }) => {
  const { url, requests } = await serve((_, response) => response.end('<p>'));
  for await (const _ of mapInputs(markup, {}, Array(100).fill(url))) break;
  expect(requests.length).toBeLessThanOrEqual(8);
});

test.describe('threads', () => {
  // The main thread waits at its first page until a worker has taken one, so that the outcome does not depend on speed.
  const TASK = `
    import { isMainThread, threadId } from 'node:worker_threads';
    export const task = {
      module: import.meta.url,
      start: ({ taken, expectWorker, crash }) => async (page) => {
        Atomics.add(taken, isMainThread ? 0 : 1, 1);
        if (crash && !isMainThread) await new Promise(() => setImmediate(() => { throw new Error('crashed'); }));
        while (expectWorker && !Atomics.load(taken, 1)) await new Promise((resume) => setTimeout(resume, 5));
        return { html: page.html, threadId, taken: taken[0] + taken[1] };
      },
    };`;
  const COMMAND = `
    import { printJsonLines, runOnInputs } from './dist/cli/inputs.js';
    import { task } from './dist/jobs/probe-task.js';
    const { inputs = ['pages'], jobs, ...options } = JSON.parse(process.argv[2]);
    const taken = new Int32Array(new SharedArrayBuffer(8));
    await printJsonLines(runOnInputs(task, { ...options, taken }, inputs, { jobs }));`;

  /** Workers load built modules, so the task is added to a copy of the build. */
  async function probe(pages: string[], options, stdin?: string) {
    const cwd = folderWith({ ...pageFiles(pages), 'dist/jobs/probe-task.js': TASK, 'command.js': COMMAND });
    cpSync(join(ROOT, 'dist'), join(cwd, 'dist'), { recursive: true, filter: (path) => !path.endsWith('.d.ts') });
    const result = await run(process.execPath, ['command.js', JSON.stringify(options)], { cwd, stdin });
    return { ...result, lines: jsonLines(result.stdout) };
  }

  test('many files are shared out, kept in order, and read only a little ahead', async () => {
    const pages = numbered(300).with(150, '%PDF-1.7');
    const { code, lines, stderr } = await probe(pages, { jobs: 2, expectWorker: true });
    expect(lines.map(({ html }) => html)).toEqual(pages.with(150, undefined));
    expect(lines[150]).toMatchObject({ source: 'pages/150.html', error: { code: 'not-html' } });
    expect(new Set(lines.flatMap(({ threadId }) => threadId ?? [])).size).toBe(2);
    expect(lines[0].taken).toBeLessThanOrEqual(32);
    expect(stderr).toMatch(/^pages\/150.html {2}not-html\n.*1 of 300 inputs failed/s);
    expect(code).toBe(1);
  });

  test('a thread that dies costs one page', async () => {
    const { lines } = await probe(numbered(60), { jobs: 2, expectWorker: true, crash: true });
    expect(lines).toHaveLength(60);
    expect(lines.flatMap(({ error }) => error ?? [])).toEqual([{ code: 'unexpected', message: 'crashed' }]);
  });

  test('a few inputs, standard input among them, are read by the main thread', async () => {
    const { code, lines, stderr } = await probe(numbered(2), { jobs: 8, inputs: ['pages', '-'] }, '<p>piped');
    expect(lines).toMatchObject([{ threadId: 0 }, { threadId: 0 }, { source: '-', html: '<p>piped' }]);
    expect([code, stderr]).toEqual([0, '']);
  });
});
