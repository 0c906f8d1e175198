/** The form in which the vocabulary holds a word: case, accents, dots and spaces do not matter. */
export function wordKey(word: string): string {
  return word
    .normalize('NFD')
    .replace(/[\u0300-\u036f\u0653-\u0655\u093c.\u0970\u05f3'\s\u200c-\u200f]/g, '')
    .toLowerCase()
    .replaceAll('ı', 'i');
}
