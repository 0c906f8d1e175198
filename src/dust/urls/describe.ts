import { isParameter, type Part } from './address.js';
import { ANY } from './pattern.js';
import { OTHER_PARAMETERS, type Rewrite } from './rule.js';

const FUNCTION_WORDS = new Map([
  ['{lowercase}', 'lower-case'],
  ['{sorted}', 'sort'],
  ['{unescaped}', 'unescape'],
]);

function show(part: Part, text: string | null | undefined): string {
  if (!isParameter(part)) return typeof text !== 'string' || text === ANY ? `the ${part}` : `${part} ${text}`;
  return typeof text !== 'string' || text === ANY ? part : `${part}=${text}`;
}

/** A rule in one line, such as "drop ?id, beside ?idx". */
export function describeRule({ context, transformation }: Rewrite): string {
  const changes = Object.entries(transformation).map(([part, template]) => {
    const verb = template === null ? 'drop' : FUNCTION_WORDS.get(template);
    return verb ? `${verb} ${show(part, context[part])}` : `${show(part, context[part])} → ${template}`;
  });
  const conditions = Object.entries(context)
    .filter(([part]) => !(part in transformation))
    .map(([part, pattern]) => {
      if (part === OTHER_PARAMETERS) return 'without other parameters';
      if (pattern === null) return `without ${part}`;
      return `${isParameter(part) ? 'beside' : 'on'} ${show(part, pattern)}`;
    });
  return [...changes, ...conditions].join(', ');
}
