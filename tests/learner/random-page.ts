import { seededRandom, shuffled } from '../../src/base/random.js';
import { each, one } from './support.js';

/** A page of nested elements with few tags and classes, so that many look alike. Each text is unique. */
export function randomPage(seed: number) {
  const random = seededRandom(seed);
  const pick = (...items: string[]) => items[Math.floor(random() * items.length)]!;
  const texts: string[] = [];
  const text = () => texts[texts.push(`${pick('oak', 'elm', '£')}${100 + texts.length}`) - 1];
  const children = (depth: number): string =>
    each(Array.from({ length: 1 + Math.floor(random() * 3) }), () => element(depth));
  const element = (depth: number) => {
    if (depth && random() < 0.1) return `<table><tr><td>${text()}<td>${children(depth - 1)}</table>`;
    const tag = pick('div', 'div', 'span', 'section', 'x-y');
    const content = depth && random() < 0.7 ? children(depth - 1) + (random() < 0.2 ? text() : '') : text();
    return `<${tag} class="${pick('a', 'b', 'c', '')}">${content}</${tag}>`;
  };
  const html = `<!doctype html>${children(3)}${children(3)}`;
  const marks = shuffled(texts, random).slice(0, 2 + Math.floor(random() * 5));
  const wanted = marks.slice(0, Math.ceil(marks.length / 2)).sort((a, b) => texts.indexOf(a) - texts.indexOf(b));
  const unwanted = marks.filter((mark) => !wanted.includes(mark));
  const patterns = {
    list: { many: true, examples: [{ value: wanted }], negatives: [{ value: unwanted }] },
    closed: { many: true, examples: [{ value: wanted, all: true }] },
    single: one(wanted[0]!),
  };
  return { html, wanted, unwanted, patterns };
}
