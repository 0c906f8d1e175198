import fc from 'fast-check';

const TAGS =
  `a b i p div span table tbody tr td th caption colgroup col select option ul li h1 pre listing textarea title
  script style xmp iframe noscript plaintext template svg math mi foreignObject desc annotation-xml form button nobr font
  br img input html head body frameset frame DIV ScRiPt`.split(/\s+/);
const ATTRIBUTES = [
  '',
  '',
  '',
  '/',
  ' /',
  ' a',
  ' a=b',
  ' A="x>y" a=2',
  " b='&amp;&ampx&amp='",
  ' =c',
  ' d = e/',
  ' "f"',
  ' g=\0\r\n',
  ' onclick=x()',
  ' href="javascript:x()"',
  ' href=b',
  ' hidden',
  ' type=hidden',
  ' encoding=text/html',
  ' color=red',
  ' xlink:href=c',
];
const MARKS = [
  '<',
  '>',
  '</',
  '/>',
  '</>',
  '<!',
  '<?',
  '<!-',
  '<!--',
  '-->',
  '--!>',
  '-',
  '--',
  '<![CDATA[',
  ']]>',
  '<!DOCTYPE html>',
  '<!doctype',
  '"',
  "'",
  '=',
  '&',
  '&amp',
  '&lt;',
  '&#x41;',
  '&#0;',
  '&#10;',
  '&#32;',
  '&#128;',
  '&notit;',
  '&#xD800;',
  '\0',
  '\r',
  '\n',
  '\r\n',
  ' ',
  '\t',
  '\f',
  'x',
  'a b',
  'é',
  '😀',
  '<script',
  '</script',
  '</title',
  '<a ',
];

const tag = fc.constantFrom(...TAGS);
const piece = fc.oneof(
  fc.tuple(tag, fc.constantFrom(...ATTRIBUTES)).map(([name, attributes]) => `<${name}${attributes}>`),
  tag.map((name) => `</${name}>`),
  { arbitrary: fc.constantFrom(...MARKS), weight: 2 },
);

/** Short documents made of the pieces on which HTML parsers differ. */
export const hostileMarkup = fc.array(piece, { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''));
