import { expect, test } from '@playwright/test';
import { CONCEPTS, isConcept } from '../../src/filter/features/concepts.js';

const TEXTS = {
  date: [
    '2025-03-03',
    '2025-03-03T10:00Z',
    '03/04/2025',
    '3 Mar 2025',
    'Monday, March 3rd, 2025',
    '3. März 2025',
    '5 марта 2024',
    '2025年3月3日',
  ],
  'year number': ['1999'],
  number: ['12', '1,299.00', '1 299', '−4.5'],
  currency: ['$1,299.00', '1.299,00 €', '1 299 kr', 'CHF 12.50', 'US$5', 'EUR', '120 TRY'],
  city: ['Vienna', 'Prague', 'Bratislava', 'SAO PAULO', 'New York'],
  country: ['Austria', 'Czech Republic', 'Czechia', 'Slovakia', 'Österreich', 'USA'],
  continent: ['Europe', 'South America', 'Asien'],
  '': ['', 'Fell boot', '12 boots', 'v1.2.3', 'We flew to Vienna', 'May', 'PHP', 'TOP 10'],
};

for (const [concepts, texts] of Object.entries(TEXTS)) {
  test(`texts that are: ${concepts || 'no concept'}`, () => {
    for (const text of texts)
      expect(CONCEPTS.filter((concept) => isConcept(text, concept)).join(' '), text).toBe(concepts);
  });
}
