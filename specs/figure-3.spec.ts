import { readFileSync } from 'node:fs';
import { expect, test } from 'wrapwright/test';
import { parse } from 'yaml';

// The example of Figure 3 in the paper on learning wrappers by clustering and attribute classification. One pattern
// takes two kinds of instance: the cities among the places, and the contact links that are black.
const PLACES = ['Vienna', 'Austria', 'Prague', 'Slovakia', 'Bratislava', 'Hungary'];
const CONTACTS = [
  ['http://one.example/', 'black'],
  ['mailto:two@mail.example', 'blue'],
  ['http://three.example/', 'black'],
  ['http://four.example/', 'blue'],
  ['http://five.example/', 'black'],
  ['mailto:six@mail.example', 'blue'],
];

const place = (name: string) => `<p><b>${name}</b></p>`;
const contact = ([href, colour]: string[], index: number) =>
  `<tr><td><a href="${href}" style="color: ${colour}">contact${index + 1}</a></td></tr>`;

test('cities and black links, from a few marks', async ({ page, wrappers }, testInfo) => {
  await page.setContent(
    `<h1>Offices</h1>${PLACES.map(place).join('')}<table>${CONTACTS.map(contact).join('')}</table>`,
  );
  const offices = wrappers.define({ patterns: { item: { many: true } } });

  await offices.mark('item', page.getByText(/Vienna|Prague/));
  await offices.reject('item', page.getByText('Austria'));
  await offices.mark('item', page.getByRole('link', { name: /contact[13]/ }));
  await offices.reject('item', page.getByRole('link', { name: /contact[24]/ }));
  await offices.learn();

  await expect(page).toExtract(offices, {
    item: ['Vienna', 'Prague', 'Bratislava', 'contact1', 'contact3', 'contact5'],
  });

  await offices.save(testInfo.outputPath('offices'));
  const { filters } = parse(readFileSync(testInfo.outputPath('offices/filters.yaml'), 'utf8')).patterns.item;
  expect(filters, 'one filter for each cluster').toHaveLength(2);
});
