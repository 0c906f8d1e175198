// What `init --auto` costs beside `learn` on the wrapper that it made, and at ten times the records.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './support/data.mjs';
import { inTurn, measureWrapwright, printRatio } from './support/measure.mjs';

const card = (_, id) => `<li class="card"><img src="/${id}.jpg"><h2><a href="/boots/${id}">Boot ${id}</a></h2>
<p class="price">£${80 + (id % 90)}.50</p>${id % 3 ? `<p class="rating">Rated 4.${id % 10} of 5</p>` : ''}</li>`;

async function measure(length) {
  const page = join(scratchFolder(), 'boots.html');
  writeFileSync(page, `<h1>Boots</h1><ul>${Array.from({ length }, card).join('\n')}</ul><a href="?page=2">Next</a>`);
  let cwd;
  const propose = async () => {
    cwd = scratchFolder();
    const run = await measureWrapwright(['init', 'shop', page, '--auto'], { cwd });
    if (!run.stderr.replaceAll(',', '').includes(`${length} records`)) throw new Error(run.stderr);
    return run;
  };
  const measured = await inTurn({ propose, learn: () => measureWrapwright(['learn', 'shop'], { cwd }) }, { rounds: 3 });
  printRatio(`init --auto / learn, ${length} records, CPU`, measured.propose.cpuMs, measured.learn.cpuMs, {
    atMost: 3,
  });
  return measured.propose.cpuMs;
}

const [small, large] = [await measure(300), await measure(3000)];
printRatio('init --auto, 3,000 records / 300, CPU', large, small, { atMost: 12 });
