import { FAMILIES, type Family } from './families.js';

const EVIDENCE: Record<Family, string> = {
  data: 'the structured data',
  head: "the page's title or <meta>",
  name: 'the vote by name',
  label: 'the vote by label',
  header: 'the vote by table header',
  region: 'the vote by surroundings',
  position: 'the vote by position',
  looks: 'the vote by looks',
};

function ofEachFamily<Stance extends string>(stance: Stance, says: string): Record<`${Family}${Stance}`, string> {
  const entries = FAMILIES.map((family) => [`${family}${stance}`, `${EVIDENCE[family]} ${says}`]);
  return Object.fromEntries(entries);
}

/** The signs that can only raise a value's chance, each with what it says of the value. */
export const GOOD_SIGNS = {
  ...ofEachFamily('For', 'is for it'),
  share: 'it has votes',
  unanimous: 'all voters agree',
  sameLabel: "it has the examples' label",
  fits: 'it looks like the examples',
};

/** The signs that can only lower it. */
export const BAD_SIGNS = {
  ...ofEachFamily('Against', 'is against it'),
  ...ofEachFamily('Silent', 'finds nothing'),
  lone: 'only one voter names it',
  onlyPlace: 'only its place or its looks speak for it',
  rival: 'another value has votes too',
  toldRival: "another value has the examples' name, label or header",
  behind: 'another candidate has more votes',
  otherName: 'its class names it as something else',
  otherLabel: 'it is labelled as something else',
  otherColumn: 'it stands in another column',
  newColumn: 'its column has another header',
  stoodBeside: 'this text stood beside the example',
  emptyPlace: "the example's place is empty",
  noWord: 'it has no letter or digit',
  noDigit: 'it has no digit, and the examples are numbers',
  otherDigits: 'it has more or fewer digits than the examples',
  longer: 'it is longer than the examples',
  shorter: 'it is shorter than the examples',
  oddOutline: 'it is written unlike the rest of its column',
  oddMagnitude: 'it is much larger or smaller than the rest of its column',
  otherMarkup: 'its tag or classes are not those of the examples',
  extraClass: 'it has a class that the examples lack',
  firstClass: 'it has a class, and the examples had none',
  isOldPrice: 'its class calls it an old price',
  ambiguous: 'its voters name other values too',
  otherParent: 'it stands in another kind of element than the examples',
  oddItem: 'other items are marked up like the examples, and it is not',
  inMargin: 'it stands in a menu, a sidebar or a teaser',
  inList: 'it stands in a list, and the examples did not',
  isLabel: 'it is set as a label or a heading',
  subheading: 'it is a subheading of the list',
};

export type Sign = keyof typeof GOOD_SIGNS | keyof typeof BAD_SIGNS;

/** How strongly each sign shows on a candidate: as a rule from 0 to 1. One that is left out does not show. */
export type Signs = Partial<Record<Sign, number>>;
