// `clean` against Readability on linkedom: CPU time as whole processes, on small and on large pages.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startDemo } from '../demo/site.mjs';
import { realSites, scratchFolder } from './support/data.mjs';
import { inTurn, measureNode, measureWrapwright, printRatio } from './support/measure.mjs';

const PEER = fileURLToPath(new URL('support/readability.mjs', import.meta.url));
const AIM = 5;
const LEAST_LARGE_BYTES = 130_000;
/** Enough for a run of some seconds. In a shorter one, starting Node and compiling weigh more than the pages. */
const PAGES = { small: 700, large: 120 };
const SHORT_RUN_PAGES = 50;
const GENERATED_PAGES = 240;
/** The body of a demo page is repeated until the page is as large as a real one. */
const COPIES = 60;

async function generatedPages() {
  const [demo, folder] = [await startDemo({ size: GENERATED_PAGES }), scratchFolder()];
  const files = Array.from({ length: GENERATED_PAGES }, (_, index) => join(folder, `${index + 1}.html`));
  for (const [index, file] of files.entries()) {
    const page = await (await fetch(`${demo.url}/products/${index + 1}`)).text();
    writeFileSync(
      file,
      page.replace(/(?<=<body>).*(?=<\/body>)/s, (body) => body.repeat(COPIES)),
    );
  }
  await demo.close();
  return files;
}

async function compare(label, pages, aim) {
  const { ours, peer } = await inTurn(
    {
      ours: () => measureWrapwright(['clean', ...pages, '--format', 'jsonl', '--jobs', '1']),
      peer: () => measureNode([PEER, ...pages]),
    },
    { rounds: 1 },
  );
  const kilobytes = pages.reduce((total, page) => total + statSync(page).size, 0) / pages.length / 1000;
  console.log(`clean, on ${pages.length} ${label}, of ${Math.round(kilobytes)} kB on average`);
  printRatio('CPU time, Readability on linkedom / clean', peer.cpuMs, ours.cpuMs, { atLeast: aim });
  printRatio('Peak memory, Readability on linkedom / clean', peer.peakMb, ours.peakMb, { unit: 'MB' });
}

const pagesOf = (name) => realSites(name).flatMap(({ pages }) => pages);
const isLarge = (page) => statSync(page).size >= LEAST_LARGE_BYTES;
const whole = pagesOf('noise');
if (whole.length) {
  // The training pages have lost their scripts and styles, so they only make up the number of small pages.
  const small = [...whole, ...pagesOf('noise-train')].filter((page) => !isLarge(page));
  await compare('small pages', small.slice(0, PAGES.small), AIM);
  await compare('large pages', whole.filter(isLarge).slice(0, PAGES.large), AIM);
  await compare('small pages, a short run', small.slice(0, SHORT_RUN_PAGES));
} else {
  await compare('generated pages', await generatedPages());
}
