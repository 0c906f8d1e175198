import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { loadWrapper } from '../../src/jobs/load-wrapper.js';
import { planRepair } from '../../src/jobs/repair/repair.js';
import { storedWrapper } from '../monitor/support.js';
import { folderWith } from '../support/cli.js';

const repairOf = async (folder, html, options = {}) =>
  planRepair(await loadWrapper(folder), join(folderWith({ 'new.html': html }), 'new.html'), options);
const each = (items, markup) => items.map(markup).join('\n');
const listOf = (first, ...names) => ({
  tour: {
    many: true,
    patterns: Object.fromEntries(names.map((name) => [name, { examples: [{ value: first[name] }] }])),
  },
});

const PLACES = ['Amber', 'Bracken', 'Cinder', 'Dune', 'Elder', 'Flint', 'Gorse', 'Heron', 'Ivy', 'Juniper', 'Kelp'];
const TOURS = PLACES.map((place, index) => ({
  name: `${place} coast walk`,
  fare: `€${240 + index * 35}.00`,
  tip: `€${2 + (index % 3)}.50`,
  from: `${3 + index} May 2026`,
  to: `${16 + index} May 2026`,
}));
const [OLD, NEW] = [TOURS.slice(0, 5), TOURS.slice(5)];
const OLD_PAGE = `<h1>Tours</h1><ul>${each(
  OLD,
  ({ name, fare, tip, from, to }) => `<li class="tour"><h2>${name}</h2><p class="fare">${fare}</p>
    <p>Tip <i class="tip">${tip}</i></p><p class="from">${from}</p><p class="to">${to}</p></li>`,
)}</ul>`;
const table = (tours, cellsOf) =>
  `<h1>Tours</h1><table>${each(tours, (tour) => `<tr>${each(cellsOf(tour), (cell) => `<td>${cell}`)}`)}</table>`;
const only = (tours, ...names) => tours.map((tour) => Object.fromEntries(names.map((name) => [name, tour[name]])));

test('a fare that has gone does not take the tip, and the repair is not whole', async () => {
  const folder = await storedWrapper(listOf(OLD[0], 'name', 'fare'), OLD_PAGE);
  const repair = await repairOf(
    folder,
    table(NEW, ({ name, tip, from }) => [tip, name, from]),
  );
  expect(repair.after.data.tour).toEqual(NEW.map(({ name }) => ({ name, fare: null })));
  expect(repair.patterns.at(-1)).toMatchObject({ pattern: 'tour.fare', outcome: 'left', confidence: 'low' });
  expect(repair.isWhole).toBe(false);
});

test('known values choose the column, and every row comes back', async () => {
  const folder = await storedWrapper(listOf(OLD[0], 'name', 'to'), OLD_PAGE);
  const shown = TOURS.slice(2);
  const iso = (day) => `2026-05-${day.split(' ')[0].padStart(2, '0')}`;
  const repair = await repairOf(
    folder,
    table(shown, ({ name, from, to }) => [iso(to), name, iso(from)]),
  );
  expect(repair.after.data.tour).toEqual(shown.map(({ name, to }) => ({ name, to: iso(to) })));
  expect(repair.isWhole).toBe(true);
});

test('two fields that now share a text keep their order', async () => {
  const folder = await storedWrapper(listOf(OLD[0], 'name', 'from', 'to'), OLD_PAGE);
  const later = NEW.map((tour) => ({
    ...tour,
    from: tour.from.replace('May', 'June'),
    to: tour.to.replace('May', 'July'),
  }));
  const { after } = await repairOf(
    folder,
    table(later, ({ name, from, to }) => [name, `${from} – ${to}`]),
  );
  expect(after.data.tour).toEqual(only(later, 'name', 'from', 'to'));
});

test('a page without the list gets no records', async () => {
  const folder = await storedWrapper(listOf(OLD[0], 'name', 'fare'), OLD_PAGE);
  const story = each(
    ['How we began', 'Our three guides', 'Where to write'],
    (title) => `<section><h3>${title}</h3><p>${title} is a long story, which we have told since 1998.</p></section>`,
  );
  expect(await repairOf(folder, `<h1>About us</h1>${story}`)).toMatchObject({
    diff: '',
    after: { data: { tour: [] } },
  });
});

test('an edit that was saved meanwhile stays, and nothing is written', async () => {
  const folder = await storedWrapper(listOf(OLD[0], 'name', 'fare'), OLD_PAGE);
  const repair = await repairOf(
    folder,
    table(OLD, ({ name, fare }) => [name, fare]),
  );
  appendFileSync(join(folder, 'wrapper.yaml'), '# mine\n');
  expect(repair.write).toThrow(/changed while/);
  expect(readFileSync(join(folder, 'wrapper.yaml'), 'utf8')).toContain('# mine');
  expect(readdirSync(join(folder, 'snapshots'))).toEqual(['old.html']);
});

test('the page can take the place of the only snapshot', async () => {
  const swapped = (cellsOf) => table(OLD, cellsOf);
  const folder = await storedWrapper(
    listOf(OLD[0], 'name', 'from', 'to'),
    swapped(({ name, from, to }) => [name, from, to]),
  );
  const page = swapped(({ name, from, to }) => [to, name, from]);
  const retiring = await repairOf(folder, page, { retire: ['old'] });
  expect(retiring.after.data.tour).toEqual(only(OLD, 'name', 'from', 'to'));
  retiring.write();
  expect(readdirSync(join(folder, 'snapshots'))).toEqual(['new.html']);
  expect((await loadWrapper(folder)).notices).toEqual([]);
});

test('a snapshot is not retired if a field would lose its last example', async () => {
  const folder = await storedWrapper(listOf(OLD[0], 'name', 'fare'), OLD_PAGE);
  const page = table(OLD, ({ name, from }) => [name, from]);
  await expect(repairOf(folder, page, { retire: ['old'] })).rejects.toThrow(/no example of tour\.fare/);
});

const FIRMS = ['Alder', 'Birchwood', 'Cedarline', 'Damson', 'Elmgate', 'Firtop', 'Greenash', 'Hazelby', 'Ironbark'];
const TRADES = ['Baker', 'Joiner', 'Driver', 'Planner', 'Welder', 'Printer', 'Brewer', 'Buyer', 'Painter'];
const JOBS = FIRMS.map((firm, index) => ({
  firm: `${firm} ${['Mills', 'Works', 'Foods'][index % 3]}`,
  job: `${['Senior', 'Junior', 'Master'][index % 3]} ${TRADES[index]}`,
  site: `https://${firm.toLowerCase()}.example/`,
}));
const cards = (items, markup) => `<h1>Work</h1><ul>${each(items, (item, i) => `<li>${markup(item, i)}</li>`)}</ul>`;

test('an employer is told from a job title by the address that spells it out', async () => {
  const folder = await storedWrapper(
    listOf(JOBS[0], 'firm', 'job'),
    cards(JOBS.slice(0, 4), ({ firm, job, site }) => `<h2>${job}</h2><h3>${firm}</h3><a href="${site}">Visit</a>`),
  );
  const { after } = await repairOf(
    folder,
    table(JOBS.slice(4), ({ firm, job, site }) => [firm, job, `<a href="${site}">Visit</a>`]),
  );
  expect(after.data.tour).toEqual(only(JOBS.slice(4), 'firm', 'job'));
});

test('two columns of words that only their order tells apart are left', async () => {
  const trips = FIRMS.map((firm, index) => ({ guide: `${firm} Lane`, cook: `${PLACES[index]}ton Lane` }));
  const folder = await storedWrapper(
    listOf(trips[0], 'guide', 'cook'),
    cards(trips.slice(0, 4), ({ guide, cook }) => `<h2>${guide}</h2><h3>${cook}</h3>`),
  );
  const names = ['Ashby', 'Bramble', 'Clover', 'Dimmock', 'Eastfield'];
  const repair = await repairOf(
    folder,
    table(names, (name) => [`Old${name.toLowerCase()} Lane`, `New${name.toLowerCase()} Lane`]),
  );
  expect(repair).toMatchObject({ isWhole: false, diff: '' });
});

test('a value that is a link in most records is also found where it is bare text', async () => {
  const folder = await storedWrapper(
    listOf(JOBS[0], 'firm', 'job'),
    table(JOBS.slice(0, 6), ({ firm, job }) => [job, firm]),
  );
  const { after } = await repairOf(
    folder,
    cards(
      JOBS,
      ({ firm, job, site }, i) => `<p><b>${job}</b>, ${i === 4 ? firm : `<a href="${site}">${firm}</a>`}</p>`,
    ),
  );
  expect(after.data.tour).toEqual(only(JOBS, 'firm', 'job'));
});

test('a count that was abridged is found in full', async () => {
  const views = (tour, index) => ({ name: tour.name, views: `${12 + index * 7}.${index + 1}k` });
  const old = OLD.map(views);
  const folder = await storedWrapper(
    listOf(old[0], 'name', 'views'),
    cards(old, ({ name, views }) => `<h2>${name}</h2><p>${views}</p>`),
  );
  const now = NEW.map(({ name }, index) => ({ name, views: `${14_310 + index * 5_127}` }));
  const { after } = await repairOf(
    folder,
    table(now, ({ name, views }) => [name, `${1 + (name.length % 5)}`, views]),
  );
  expect(after.data.tour).toEqual(now);
});

test('a sound field keeps its values when another moves onto its node', async () => {
  const [first] = JOBS;
  const patterns = listOf(first, 'firm', 'job');
  patterns.tour.patterns.site = { attribute: 'href', examples: [{ value: first.site }] };
  const link = (site, text) => `<a target="_blank" href="${site}">${text}</a>`;
  const folder = await storedWrapper(
    patterns,
    cards(
      JOBS.slice(0, 4),
      ({ firm, job, site }) =>
        `<header><div class="job">${job}</div><div class="firm">${firm}</div></header>
        <span class="website">${link(site, site)}</span>`,
    ),
  );
  const { before, after } = await repairOf(
    folder,
    cards(
      JOBS.slice(4),
      ({ firm, job, site }) =>
        `<header><div class="job">${job}</div><span class="employer">${link(site, firm)}</span></header>
        <span class="url">${link(site, site)}</span>`,
    ),
  );
  expect(only(before.data.tour, 'site')).toEqual(only(JOBS.slice(4), 'site'));
  expect(after.data.tour).toEqual(JOBS.slice(4));
});

test('a record in a foreign section is rejected as a record, so that the fields hold on the next page', async () => {
  const old = (jobs) => each(jobs, ({ firm, job }) => `<li><h3>${firm}</h3><p>${job}</p></li>`);
  const folder = await storedWrapper(
    listOf(JOBS[0], 'firm', 'job'),
    `<h2>Work</h2><ul>${old(JOBS.slice(0, 4))}</ul><h2>Volunteering</h2><p>Treasurer of the rowing club</p>`,
  );
  const box = (title, jobs) =>
    `<div class="box"><h2>${title}</h2>${each(
      jobs,
      ({ firm, job }) => `<div class="job"><div class="firm">${firm}</div><div class="role">${job}</div></div>`,
    )}</div>`;
  const page = (jobs) => box('Work', jobs) + box('Volunteering', [{ firm: 'Rowing Club', job: 'Head Treasurer' }]);
  const repair = await repairOf(folder, page(JOBS.slice(2, 7)));
  expect(repair.diff).toMatch(/negatives/);
  repair.write();
  const { before } = await repairOf(folder, page(JOBS.slice(5)));
  expect(before.data.tour).toEqual(only(JOBS.slice(5), 'firm', 'job'));
});

test('a column that is the same in every record does not stand in for names that are gone', async () => {
  const folder = await storedWrapper(listOf(OLD[0], 'name', 'fare', 'from', 'to'), OLD_PAGE);
  const { after, isWhole } = await repairOf(
    folder,
    table(NEW, ({ fare, from, to }) => ['Guided coast walk', fare, from, to]),
  );
  expect(after.data.tour).toEqual(NEW.map(({ fare, from, to }) => ({ name: null, fare, from, to })));
  expect(isWhole).toBe(false);
});

test('a value that has left a page which otherwise stands does not go to a lookalike', async () => {
  const page = (name, town, rest) => `<h1>${name}</h1><p class="town">${town}</p>${rest}`;
  const shown = { name: 'Alder College', town: 'Amberley', phone: '(555) 201-3344' };
  const folder = await storedWrapper(
    Object.fromEntries(Object.entries(shown).map(([name, value]) => [name, { examples: [{ value }] }])),
    page(shown.name, shown.town, `<p class="phone">${shown.phone}</p><p class="id">(555) 100</p>`),
  );
  const repair = await repairOf(
    folder,
    page('Birch College', 'Bracken', '<p class="id">(555) 200</p><div><p class="fax">(555) 870-9921</p></div>'),
  );
  expect(repair.patterns).toMatchObject([{ pattern: 'phone', outcome: 'left' }]);
  expect(repair.after.data.phone).toBeNull();
});

test('the single items of a much shorter list do not outweigh the list', async () => {
  const days = Array.from({ length: 28 }, (_, index) => `12/${index + 1}/2025`);
  const page = `<h1>Tours</h1><table><tr><th>Tour<th>Date</tr>${each(days, (day, index) => `<tr><td>${PLACES[index % 11]}<td class="day">${day}`)}</table>`;
  const folder = await storedWrapper({ date: { many: true, examples: [{ value: days, all: true }] } }, page);
  const repair = await repairOf(
    folder,
    `<h1>Tours</h1>${each(NEW, ({ name, from }) => `<article><h2>${name}</h2><p><b>Date:</b> <time>${from}</time></article>`)}`,
  );
  expect(repair.after?.data).toEqual({ date: NEW.map(({ from }) => from) });
});

test('a short value in plain markup is named as a guess, and not called unlike the old ones', async () => {
  const examples = ['Boots', 'Hats'].map((value) => ({ page: value, value }));
  const folder = folderWith({
    'wrapper.yaml': JSON.stringify({ version: 1, patterns: { heading: { examples } } }),
    'snapshots/Boots.html': '<h1>Boots</h1><p>Made for the fells</p>',
    'snapshots/Hats.html': '<h1>Hats</h1><p>Made for the fells</p>',
  });
  const { patterns } = await repairOf(folder, '<main><p><b>Boots</b></p></main>');
  expect(patterns).toMatchObject([{ pattern: 'heading', reason: 'too little speaks for the likeliest place' }]);
});
