import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { UsageError } from '../../src/base/problem.js';
import { alignUrls, placeKindOf, tokenise } from '../../src/dust/urls/alignment.js';
import { compileUrlRules } from '../../src/dust/urls/canonicaliser.js';
import { learnUrlRules } from '../../src/dust/urls/learn.js';
import { compilePattern } from '../../src/dust/urls/pattern.js';
import { type Parts, ruleId } from '../../src/dust/urls/rule.js';
import { formatUrlRules, parseUrlRules } from '../../src/dust/urls/rule-file.js';
import { ROOT } from '../support/cli.js';

const SEEDED = { seed: 8, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const S = 'https://shop.example';
const SAMPLE = readFileSync(`${ROOT}/tests/samples/v1/url-rules.yaml`, 'utf8');
const rule = (context: Parts, transformation: Parts) => ({ context, transformation, domains: ['shop.example'] });
const textOf = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((chosen) => chosen.join(''));

test.describe('alignment', () => {
  test('tokens are runs of letters, runs of digits and single marks', () => {
    expect(tokenise('/ab12c//?')).toEqual(['/', 'ab', '12', 'c', '/', '/', '?']);
  });

  test('the tokens of any text spell it', () => {
    const property = fc.property(fc.string({ unit: 'binary' }), (text) => tokenise(text).join('') === text);
    fc.assert(property, SEEDED);
  });

  test('each place is invariant, variant or irrelevant', () => {
    const columns = alignUrls(['www.a.org/1', 'a.net/1', 'a.org/1']);
    expect(columns.map((column) => `${column.join(' ')}: ${placeKindOf(column)}`)).toEqual([
      'www  : irrelevant',
      '.  : irrelevant',
      'a a a: invariant',
      '. . .: invariant',
      'org net org: variant',
      '/ / /: invariant',
      '1 1 1: invariant',
    ]);
  });

  test('each row of an alignment spells its URL', () => {
    const property = fc.property(fc.array(textOf([...'ab12/?='], 12), { minLength: 1, maxLength: 5 }), (urls) => {
      const columns = alignUrls(urls);
      expect(urls.map((_, row) => columns.map((column) => column[row]).join(''))).toEqual(urls);
    });
    fc.assert(property, SEEDED);
  });
});

test.describe('patterns', () => {
  const EXPRESSIONS: Record<string, string> = {
    '{any}': '(.*?)',
    '{segment}': '([^/;]+)(?![^/;])',
    '{letters}': '(?<![a-z])([a-z]+)(?![a-z])',
    '{digits}': '(?<!\\d)(\\d+)(?!\\d)',
    '{a|ab|}': '(a|ab|)',
  };

  test('match as the regular expression with the same meaning does', () => {
    const pieces = fc.array(fc.constantFrom(...Object.keys(EXPRESSIONS), 'a', '/', '1'), { maxLength: 5 });
    const property = fc.property(pieces, textOf([...'ab1/;'], 7), (chosen, text) => {
      const expression = new RegExp(`^${chosen.map((piece) => EXPRESSIONS[piece] ?? piece).join('')}$`);
      return isDeepStrictEqual(compilePattern(chosen.join(''))(text), expression.exec(text)?.slice(1));
    });
    fc.assert(property, { ...SEEDED, numRuns: 10 * SEEDED.numRuns });
  });

  test('finish on text where a regular expression would not', () => {
    const text = 'a'.repeat(100_000);
    expect(compilePattern('{any}a{any}{id}{any}a{segment}a{any}{digits}')(text)).toBeUndefined();
    expect(compilePattern(`${'{a|}'.repeat(60)}{digits}`)(text.slice(0, 60))).toBeUndefined();
  });
});

test.describe('keys', () => {
  test('outside its domains a URL gets only the spelling that the standard allows everywhere', () => {
    const { key } = compileUrlRules([rule({}, { '?a': null })]);
    for (const url of ['https://www.shop.example/?a=1', 'https://shop.example.org/A?b=%2F;a=1', `${S}:8443/?a=1`]) {
      expect(key(url)).toBe(url);
    }
    expect(key('HTTP://me:pw@Other.example:80/a/../%7e%e6?#top')).toBe('http://other.example/~%E6');
    expect(key(`${S}/?a=1#/cart`)).toBe(`${S}/#/cart`);
  });

  test('text that is no web address comes back as it is', () => {
    const { key, trace } = compileUrlRules([]);
    for (const text of ['', '/relative', 'mailto:a@b.example', 'http://']) {
      expect([key(text), trace(text)]).toEqual([text, undefined]);
    }
  });

  test('sorting keeps the order of repeated parameters and of lists in a value', () => {
    const { key } = compileUrlRules([rule({}, { query: '{sorted}' })]);
    expect(key(`${S}/?z=2&ids=3;1&z=1;a=0`)).toBe(`${S}/?a=0&ids=3;1&z=2&z=1`);
  });

  test('a trace names the rules that changed the URL', () => {
    const rules = [rule({}, { '?a': null }), rule({}, { '?b': null }), rule({}, { path: '{lowercase}' })];
    expect(compileUrlRules(rules).trace(`${S}/X?a=1`)).toEqual({ key: `${S}/x`, rules: [rules[0], rules[2]] });
    expect(ruleId(rule({ path: '/', '?a': '1' }, {}))).toBe(
      ruleId({ ...rule({ '?a': '1', path: '/' }, {}), domains: [] } as never),
    );
  });

  test('rules that never settle leave the URL alone', () => {
    const circle = [rule({ path: '/a' }, { path: '/b' }), rule({ path: '/b' }, { path: '/a' })];
    expect(compileUrlRules(circle).key(`${S}/a`)).toBe(`${S}/a`);
    expect(compileUrlRules([rule({ path: '{any}' }, { path: '{1}{1}' })]).key(`${S}/a`)).toBe(`${S}/a`);
  });

  test('applying twice equals applying once, whatever the rules and the URL', () => {
    const part = fc.constantFrom('url', 'host', 'path', 'query', '?a', '?b');
    const pattern = fc.option(textOf(['{any}', '{any}', '{segment}', '{digits}', '/', 'a'], 2));
    const template = fc.option(textOf(['{1}', '{?a}', '{lowercase}', '{sorted}', '{unescaped}', ...'/.a%&#?'], 3));
    const rules = fc.array(fc.tuple(part, pattern, part, template), { maxLength: 4 });
    const url = textOf([...'/?&;=%#.+ aA14é{\\', '%2e', '%41', '%25', 'a=', 'b=', '#!'], 10);
    const property = fc.property(rules, url, (written, rest) => {
      const { key } = compileUrlRules(written.map(([a, test, b, text]) => rule({ [a]: test }, { [b]: text })));
      const once = key(`${S}/${rest}`);
      return key(once) === once;
    });
    fc.assert(property, { ...SEEDED, numRuns: 5 * SEEDED.numRuns });
  });
});

test.describe('the rule file', () => {
  test('version 1 opens', () => {
    const rules = parseUrlRules(SAMPLE, 'url-rules.yaml');
    const { key } = compileUrlRules(rules);
    expect(key('https://www.shop.example/Boots/index.html?sid=77&size=9&colour=red')).toBe(
      `${S}/boots/?colour=red&size=9`,
    );
    expect(key(`${S}/view.php?title=Fell%2Fboot&page=1`)).toBe(`${S}/wiki/fell/boot`);
    expect(key(`${S}/commit/0123456789abcdef?page=1&q=a%20b`)).toBe(`${S}/commit/01234567?page=1&q=a+b`);
    expect(key(`${S}/news/7.html`)).toBe(`${S}/news/7.htm`);
    expect(parseUrlRules(formatUrlRules(rules), 'again.yaml')).toEqual(rules);
  });

  const fileWith = (lines: string) => `version: 1\nrules:\n  - domains: [shop.example]\n    ${lines}\n`;

  test('values are read as typed, and host names in any letter case', () => {
    const text = fileWith('context: { ?v: 1.10, ?all: true }\n    transformation: { ?v: 007 }').replace('shop', 'SHOP');
    expect(compileUrlRules(parseUrlRules(text, 'r.yaml')).key(`${S}/?v=1.10&all=true`)).toBe(`${S}/?v=007&all=true`);
  });

  const FAULTS: [string, RegExp][] = [
    [fileWith('transformation: { sid: null }'), /r\.yaml:4:\d+.*\n.*no part of a URL.*\?sid for a parameter/],
    [fileWith('transformation: { path: "{2}" }'), /no wildcard 2/],
    [fileWith('transformation: { path: "{upper}" }'), /"\{upper\}" is unknown/],
    [fileWith('transformation: { host: null }'), /cannot do without/],
    [fileWith('transformation: { path: "/{a" }'), /brace has no partner/],
    [fileWith('transformation: { ?a: null }\n    context: { path: "{word}" }'), /r\.yaml:5:.*\n.*is no wildcard/],
    [fileWith('transformation: { ?a: null }\n    context:\n      ?a: {any}'), /in quotes/],
    [fileWith('transformation: { ?größe: null }'), /"öß" is spelled %C3%B6%C3%9F/],
    [fileWith('transformation: { path: / }\n    context: { path: /a%2fb }'), /"%2f" is spelled %2F/],
    [fileWith('transformation: { path: / }\n    context: { host: WWW.shop.example }'), /in lower case/],
    [fileWith('transformations: {}'), /Did you mean "transformation"/],
    [fileWith('transformation: { ?a: null }').replace('shop', 'https://shop'), /host name such as/],
    ['version: 2\nrules: []', /newer-format/],
  ];
  for (const [text, message] of FAULTS) {
    test(`names a fault: ${message.source.slice(-30)}`, () => {
      expect(() => parseUrlRules(text, 'r.yaml')).toThrow(message);
    });
  }

  test('the rules that are learned from any URLs open as they were written', () => {
    const marks = [...'/?&;=%#.+ aA14é{}|*:"\\', '%2f', '%E6', 'null', 'ab12cd34ef', '?a=', '&b='];
    const shape = fc.tuple(textOf([...'w.{_*', ':443'], 2), textOf(marks, 4), textOf(marks, 4));
    const property = fc.property(fc.array(shape, { minLength: 2, maxLength: 3 }), (shapes) => {
      const rows = [1, 2, 3, 4].flatMap((cluster) =>
        shapes.map(([host, before, after]) => ({ url: `http://shop${host}/${before}${cluster}${after}`, cluster })),
      );
      const { rules } = learnUrlRules(rows);
      expect(parseUrlRules(formatUrlRules(rules), 'r.yaml')).toEqual(rules);
    });
    fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 3) });
  });

  test('a damaged file gives rules that run, or a usage error', () => {
    const damage = fc.tuple(fc.nat(SAMPLE.length), fc.nat(8), textOf([...'{}|:?*&"\n 1-', 'null', '{any}'], 3));
    const property = fc.property(damage, ([start, length, inserted]) => {
      try {
        const rules = parseUrlRules(SAMPLE.slice(0, start) + inserted + SAMPLE.slice(start + length), 'r.yaml');
        expect(compileUrlRules(rules).key('https://www.shop.example/view.php?title=A&page=1')).toMatch(/^http/);
      } catch (error) {
        expect(error).toBeInstanceOf(UsageError);
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: Math.ceil(SEEDED.numRuns / 2) });
  });
});
