// The peer of bench/clean.mjs: writes a line with the main content of each file that it is given.
import { readFileSync } from 'node:fs';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';

for (const source of process.argv.slice(2)) {
  try {
    const article = new Readability(parseHTML(readFileSync(source, 'utf8')).document).parse();
    console.log(JSON.stringify({ source, title: article?.title, text: article?.textContent }));
  } catch (error) {
    // Readability throws where linkedom leaves the content outside the body. The time that it took still counts.
    console.log(JSON.stringify({ source, error: error.message }));
  }
}
