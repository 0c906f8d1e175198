import { tagSet } from '../../page/tags.js';
import { splitCamelCase } from '../../text/words.js';

const MOST_WORDS = 4;
const LONGEST_NAME = 32;

/** Words of classes that say how something looks or is laid out, and not what it is. */
const LOOKS = tagSet(`
  col cols column row cell grid flex inline block box wrap wrapper container inner outer holder content contents body
  item items list entry card tile field views view value data info meta details detail text txt font bold strong italic
  small medium large big tiny mini normal regular light dark muted primary secondary default base main sub left right
  center centre middle top bottom align justify start end float pull clear clearfix hidden visible mobile desktop only
  span div para link links btn button icon img lazy responsive fluid full half auto nowrap truncate clamp line ellipsis
  white black gray grey red green blue color colour border rounded shadow margin padding gap space size width height
  uppercase lowercase underline leading trailing tracking semibold relative absolute overflow table style styled styles module component
  element section group has not the and with is js ui wp css sorting sorted sort odd even type typography root json rich formatter`);

/** The words by which people know a field. A class that has one is named after it. */
const FIELD_WORDS = tagSet(`
  name title subtitle price date time author category categories tag tags rating reviews score votes summary excerpt
  description snippet location address city company brand status stock size sizes colour colours color colors badge
  discount count comments replies views year position role salary phone email sku code duration genre source
  job day age fee tax`);

export const isFieldName = (name: string | undefined): boolean =>
  name?.split('_').some((word) => FIELD_WORDS.has(word)) ?? false;

/** A header or label as the name of a pattern: `Case No.` gives `case_no`. */
export function nameFromLabel(label: string): string | undefined {
  const words = splitCamelCase(label.replace(/\(.*?\)/g, ' ').replaceAll('#', ' '))
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  const name = words?.slice(0, MOST_WORDS).join('_');
  return name && name.length <= LONGEST_NAME && /\p{L}/u.test(name) && !/\d{4}/.test(name) ? name : undefined;
}

/** What a class says of a field, without the words for looks and those that the whole record has. */
export function nameFromClass(written: string, recordWords: readonly string[] = []): string | undefined {
  const own =
    written
      .split('--')[0]
      ?.split('__')
      .filter((part) => /\p{L}/u.test(part))
      .at(-1) ?? '';
  const words =
    splitCamelCase(own)
      .toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  const telling = words.filter((word) => !LOOKS.has(word) && !recordWords.includes(word) && /[aeiouy]/.test(word));
  const name = nameFromLabel(telling.slice(-2).join(' '));
  // Utility classes have colons and brackets, and three letters are more often a hash than a word.
  return !/[:[]/.test(written) && name && (name.length > 3 || isFieldName(name)) ? name : undefined;
}

/** The first of the wishes that is free, or the first one with a number. It is then taken. */
export function takeName(wishes: readonly (string | undefined | false)[], taken: Set<string>): string {
  const names = wishes.filter((wish): wish is string => Boolean(wish));
  let name = names.find((wish) => !taken.has(wish));
  for (let number = 2; !name || taken.has(name); number++) name = `${names[0] ?? 'text'}_${number}`;
  taken.add(name);
  return name;
}
