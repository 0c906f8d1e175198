// The evidence that a column is what a pattern was, and that a list is the old one. Each is measured from 0 to 1.

/** With the words that a reason uses. */
export const GOOD_SIGNS = {
  known: 'the known values stand here',
  onlyKnown: '',
  reworded: 'the known values stand here, reworded',
  vote: 'some voters still name it',
  namesake: "the page calls it by the pattern's name",
  sameLabel: 'it has the old label',
  names: 'it has similar names',
  stated: 'structured data names it as before',
  samePlace: 'its markup is as before',
  words: 'it uses the same words',
  endings: 'it uses words of the same kind',
  inAddress: 'a link in its record spells it out, as before',
  sameType: 'its values are of the old type',
  form: 'its values have the old form',
  role: '',
  inOrder: '',
} as const;

export const BAD_SIGNS = {
  claimed: 'it is more like another column of the snapshots',
  otherPlace: 'its place held something else on the snapshots',
  fixture: 'its texts were not extracted on the snapshots',
  otherLabel: 'it has another label',
  unknown: 'the other fields have their old values, and it has not',
  otherAddress: 'the links in its record speak against it',
  otherType: 'its values are of another type',
  otherMagnitude: 'its numbers are of another size',
  longer: 'its texts are longer',
  shorter: 'its texts are shorter',
  otherDigits: 'its texts have other digits',
  otherNumbers: 'its texts have other digits',
  constant: 'it is the same in every record',
  lessVaried: 'its values repeat',
  moreVaried: 'its values vary more',
  fewer: 'it has fewer values',
  more: 'it has more values',
  emptier: 'fewer records have it',
  fuller: 'more records have it',
  moreTexts: 'it holds several texts',
  moreBlocks: 'it holds several texts',
  joined: 'it holds several texts',
  ragged: 'it has an ornament',
  cut: 'it is part of a text',
  fragment: 'it is part of a text',
  section: 'it is part of a list',
  leavesAlike: 'it is part of a list',
  hidden: 'it is hidden',
  inMargin: 'it stands in a menu or the like',
  teaser: 'it is a link to another page',
  outOfOrder: 'it stands in another order',
  reversed: 'it has changed places with a column of its type',
} as const;

export type Sign = keyof typeof GOOD_SIGNS | keyof typeof BAD_SIGNS;
export type Signs = Partial<Record<Sign, number>>;

export const GOOD_LIST_SIGNS = ['placed', 'usualPlaced', 'evidence', 'known', 'current', 'text', 'filled'] as const;
export const BAD_LIST_SIGNS = [
  'fewer',
  'more',
  'section',
  'leavesAlike',
  'inMargin',
  'hidden',
  'run',
  'nested',
] as const;
export type ListSigns = Record<(typeof GOOD_LIST_SIGNS)[number] | (typeof BAD_LIST_SIGNS)[number], number>;

/** Each sign has a weight for a page's one value, for a page's list of values, and for a field of records. */
export const ROLES = ['value', 'values', 'field'] as const;
export type Role = (typeof ROLES)[number];
