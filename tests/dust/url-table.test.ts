import { expect, test } from '@playwright/test';
import { parseUrlTable } from '../../src/dust/urls/table.js';

const [A, B] = ['https://shop.example/?C=N;O=D', 'https://shop.example/a,b'];
const C = 'https://shop.example/c';

const TABLES = {
  tabs: `${A}\t1\n${B}\t007\n${C}\tx`,
  'a header, a byte order mark, CRLF and blank lines': `\ufeffURL\tCluster\r\n\r\n${A}\t1\r\n${B}\t007\r\n\t\r\n${C}\tx\r\n`,
  'commas without quotes': `${A},1\n${B},007\n${C},x\n`,
  'semicolons without quotes': `${A};1\n${B};007\n${C};x\n`,
  quotes: `"url","cluster"\n"${A}","1"\n"${B}", "007"\n${C},x\n`,
  'a title, comments and empty columns': `Crawl of May\n\naddress;page;;\n${A};1;;\n# seen twice\n${B};007;;\n;;;\n${C};x;;\n`,
  'the cluster first': `1,${A}\n007,${B}\nx,${C}\n`,
  'more columns': `n,status,url,cluster\n1,200,${A},1\n2,200,${B},007\n3,200,${C},x\n`,
  'bars in its last column': `url,cluster,title\n${A},1,Index | Shop\n"${B}",007,Boots | Shop\n${C},x,Hats | Shop\n`,
  'line breaks in quoted cells': `url;cluster;note\r\n"${A}";1;"two\nlines"\r\n${B};007;"""a""\n\n${C};b"\r\n${C};x;\r\n`,
  'other columns of addresses and clusters': `Referrer\tURL\tCluster size\tCluster ID\n${C}\t${A}\t9\t1\n${C}\t${B}\t9\t007\n${A}\t${C}\t9\tx`,
  'an empty first column and quotes': `\t"${A}"\t1\n\t${B}\t007\n\t${C}\tx`,
};

for (const [name, text] of Object.entries(TABLES)) {
  test(`reads a table with ${name}`, () => {
    const rows = [
      { url: A, cluster: '1' },
      { url: B, cluster: '007' },
      { url: C, cluster: 'x' },
    ];
    expect(parseUrlTable(text, 'urls.csv')).toEqual({ rows, warnings: [] });
  });
}

test('a cluster may be named by its canonical URL', () => {
  expect(parseUrlTable(`${A}\t${C}\n`, 'urls.tsv').rows).toEqual([{ url: A, cluster: C }]);
});

test('lines without a web address are left out with a warning', () => {
  const { rows, warnings } = parseUrlTable(
    `dns:shop.example\t1\n${C}\t1\nftp://shop.example/\t2\nhttp://\t3\n`,
    'urls.tsv',
  );
  expect(rows).toEqual([{ url: C, cluster: '1' }]);
  expect(warnings).toMatchObject([
    { code: 'not-a-url', place: { line: 3 }, message: expect.stringContaining('2 lines') },
  ]);
});

test('a table that cannot be read names the line and the cause', () => {
  const reading = (text: string) => () => parseUrlTable(text, 'urls.csv');
  expect(reading(`${C},1\n\n${C}\n`)).toThrow('urls.csv:3  no-cluster');
  expect(reading(`${C},1\n"${C},2\n`)).toThrow('urls.csv:2  table-syntax');
  expect(reading(`${C},200,1\n${C},200,2\n`)).toThrow('urls.csv:1  unclear-columns');
  expect(reading(`url\tstatus\tpage\n${C}\t200\t1\n`)).toThrow('urls.csv:2  unclear-columns');
  expect(reading(`${A}\n${A}\n`)).toThrow('urls.csv:1  no-cluster');
  expect(reading(`${C},"two\nlines"\n${C}\n`)).toThrow('urls.csv:3  no-cluster');
  expect(reading(`url,cluster size,cluster hash\n${C},1,a\n`)).toThrow('urls.csv:2  unclear-columns');
  expect(reading('url,cluster\n')).toThrow('no-urls');
});

test('a column that makes nearly all URLs one page is refused, unless it is named as the cluster', () => {
  const rows = Array.from({ length: 10 }, (_, n) => `${C}/${n},${n ? 200 : 404}\n`);
  expect(() => parseUrlTable(`url,status\n${rows.join('')}`, 'urls.csv')).toThrow(
    'The cluster "200" holds 9 of 10 URLs',
  );
  expect(parseUrlTable(`url,cluster\n${rows.join('')}`, 'urls.csv').rows).toHaveLength(10);
});

test('a column that its header calls something else is never taken in silence', () => {
  expect(parseUrlTable(`url,status\n${A}1,200\n${C},404\n`, 'urls.csv').warnings).toMatchObject([
    { code: 'guessed-column', message: expect.stringContaining('"status" is taken for the cluster') },
  ]);
});
