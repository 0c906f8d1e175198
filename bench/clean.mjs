// `clean` against Readability on linkedom: CPU time as whole processes, on the same pages.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startDemo } from '../demo/site.mjs';
import { realSites, scratchFolder } from './support/data.mjs';
import { inTurn, measureNode, measureWrapwright, printRatio } from './support/measure.mjs';

const PEER = fileURLToPath(new URL('support/readability.mjs', import.meta.url));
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

const real = realSites('noise').flatMap(({ pages }) => pages);
const pages = real.length ? real : await generatedPages();
const { ours, peer } = await inTurn(
  {
    ours: () => measureWrapwright(['clean', ...pages, '--format', 'jsonl', '--jobs', '1']),
    peer: () => measureNode([PEER, ...pages]),
  },
  { rounds: 1 },
);
console.log(`clean, on ${pages.length} ${real.length ? 'real' : 'generated'} pages`);
printRatio('CPU time, Readability on linkedom / clean', peer.cpuMs, ours.cpuMs, {
  atLeast: real.length ? 4 : undefined,
});
printRatio('Wall time, Readability on linkedom / clean', peer.wallMs, ours.wallMs);
printRatio('Peak memory, Readability on linkedom / clean', peer.peakMb, ours.peakMb, { unit: 'MB' });
