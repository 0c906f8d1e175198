import { expect, test } from '@playwright/test';
import { readSession } from '../../src/browser/session/file.js';
import { folderWith } from '../support/cli.js';

test('a session that is damaged, or would open a local file, is as good as none', () => {
  const flags = { expires: -1, httpOnly: true, secure: false, sameSite: 'Lax' };
  const cookie = { name: 'id', value: '7', domain: 'shop.example', path: '/', ...flags };
  const storage = { origin: 'http://127.0.0.1:8080', localStorage: [{ name: 'theme', value: 'dark' }] };
  const state = { cookies: [cookie], origins: [storage] };
  const readWith = (change: object) => {
    const session = JSON.stringify({ version: 1, account: 'a', ...state, ...change });
    return readSession(folderWith({ '.wrapwright/session.json': session }), 'a');
  };
  expect(readWith({})).toEqual(state);
  expect(readWith({ cookies: [{ ...cookie, expires: 'soon' }] })).toBeUndefined();
  expect(readWith({ origins: [{ ...storage, origin: 'file:///notes.html' }] })).toBeUndefined();
});
