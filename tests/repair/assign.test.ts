import { expect, test } from '@playwright/test';
import { seededRandom } from '../../src/base/random.js';
import { assign, type Contest } from '../../src/repair/assign.js';

const contest = (values: number, options, isDecoy = false): Contest => ({
  role: 'field',
  isDecoy,
  values,
  position: values,
  options: options.map((signs, index) => ({ values: 100 + index, position: index, signs: { ...signs }, chance: 0 })),
});
const ALIKE = { form: 1, role: 1, sameType: 1 };

test('a column that is more like a decoy is less likely to be the field', () => {
  const [alone, opposed] = [contest(0, [ALIKE]), contest(0, [ALIKE])];
  assign([alone]);
  assign([opposed, contest(1, [{ ...ALIKE, known: 1, onlyKnown: 1, names: 1 }], true)]);
  expect(opposed.options[0]?.chance).toBeLessThan((alone.options[0]?.chance ?? 0) / 2);
});

test('fields find their shuffled columns by their values, and leave some chance that they are gone', () => {
  const random = seededRandom(3);
  for (let round = 0; round < 20; round++) {
    const columns = [0, 1, 2, 3, 4].sort(() => random() - 0.5);
    const known = { ...ALIKE, known: 1, onlyKnown: 1, reworded: 1 };
    const fields = columns.map((own, field) =>
      contest(
        field,
        columns.map((_, index) => (index === own ? known : ALIKE)),
      ),
    );
    assign(fields);
    const chances = fields.map(({ options }) => options.map(({ chance }) => chance));
    expect(chances.map((own) => own.indexOf(Math.max(...own)))).toEqual(columns);
    for (const own of chances) expect(own.reduce((a, b) => a + b)).toBeLessThan(1);
  }
});
