import { expect, test } from '@playwright/test';
import { keepSecretCookies, keepSecretsIn, withoutSecrets } from '../../src/base/secrets.js';
import { keepSecretsOf } from '../../src/wrapper/access/secrets.js';

test('what a wrapper sends is secret whatever its variable is called, and its data is not', () => {
  const secret = {
    A: 'k7Qx2mV9',
    B: 'plain-bearer-word',
    C: 'tarn & fell',
    D: 'R8w2Lq6Zt0Yc4Nb8Hs3J',
    E: 'quiet-proxy',
  };
  const data = { TOWN: 'Ambleside', WHO: 'ada@shop.example', QUERY: 'B07X2K9L4M1Q8R5T' };
  keepSecretsOf(
    {
      headers: { Cookie: 'id=${A}; town=${TOWN}', Authorization: 'Bearer ${B}', 'X-Api-Key': 'written-in-the-file' },
      login: {
        url: '/in',
        steps: [
          { fill: '#a', value: '${WHO}' },
          { fill: '#b', value: '${C}' },
        ],
      },
      steps: [{ goto: '/feed/${D}' }, { fill: '#q', value: '${QUERY}' }],
      proxy: 'me:${E}@proxy.example',
    },
    { ...secret, ...data },
  );
  const sent = [...Object.values(secret), 'written-in-the-file', 'tarn+%26+fell'];
  expect(sent.map(withoutSecrets)).toEqual(sent.map(() => 'REDACTED'));
  expect(Object.values(data).map(withoutSecrets)).toEqual(Object.values(data));
});

test("an address loses its password and tokens, and the site's own links stay", () => {
  const address = 'https://me:pw@wood.example/?api_key=oak1&key=boots';
  keepSecretsIn(address);
  const links = 'https://wood.example/?api_key=oak12&sig=9f8e7d ssh://git@wood.example';
  expect(withoutSecrets(`${address} ${links}`)).toBe(`https://wood.example/?api_key=***&key=boots ${links}`);
});

test("a session's cookie is secret, also in part, and a remembered choice is not", () => {
  keepSecretCookies([
    { name: 'id', value: 's%3Aa1B2c3D4e5F6g7H8i9.signature', httpOnly: true },
    { name: 'last', value: 'walking-boot-model-12', httpOnly: true },
    { name: 'session_town', value: 'Grasmere' },
  ]);
  expect(withoutSecrets('a1B2c3D4e5F6g7H8i9 walking-boot-model-12 Grasmere')).toBe(
    'REDACTED walking-boot-model-12 Grasmere',
  );
});

test('a short secret goes where it stands alone or after its name, and a word or a number stays', () => {
  const steps = [
    { fill: '#password', value: 'elm42!' },
    { fill: '#pin', value: '4711' },
  ];
  const headers = { Cookie: 'sid=larch; auth=1; store=A1234', Authorization: 'Token birch' };
  keepSecretsOf({ headers, login: { url: '/in', steps } }, {});
  expect(withoutSecrets('"elm42!" sid=larch; Token birch')).toBe('"REDACTED" sid=REDACTED; Token REDACTED');
  const data = 'helm42! 4711 larch birch sid=larches auth=1 A1234';
  expect(withoutSecrets(data)).toBe(data);
});
