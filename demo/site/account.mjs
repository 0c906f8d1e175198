import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { productList } from './cards.mjs';
import { escaped, heading, redirect } from './layout.mjs';
import { listed } from './products.mjs';

/** @typedef {{ tokens: Set<string>, sessions: Set<string> }} Accounts */

export const MEMBER = { username: 'member', password: 'dry-socks-42' };

const RESERVED_PAIRS = 8;

/** @param {import('./layout.mjs').Visit} visit */
export const isSignedIn = ({ request, accounts }) =>
  accounts.sessions.has(/(?:^|; )session=([^;]+)/.exec(request.headers.cookie ?? '')?.[1]);

/** @param {import('./layout.mjs').Visit} visit */
export const toSignIn = ({ url }) => redirect(`/sign-in?next=${encodeURIComponent(url.pathname + url.search)}`);

function signInForm({ accounts, url }, complaint) {
  const token = randomUUID();
  accounts.tokens.add(token);
  const body = `<form class="sign-in" method="post" action="/sign-in${escaped(url.search)}">
${heading('Sign in', 'Please sign in to continue.')}${complaint ? `<p class="complaint" role="alert">${complaint}</p>` : ''}
<input type="hidden" name="csrf_token" value="${token}">
<label for="username">Username</label>
<input id="username" name="username" autocomplete="username" required>
<label for="password">Password</label>
<input id="password" name="password" type="password" autocomplete="current-password" required>
<button>Sign in</button>
</form>`;
  return { title: 'Sign in', body, status: complaint ? 403 : 200 };
}

/** @type {import('./layout.mjs').Route} */
export async function signIn(visit) {
  const { request, accounts, url } = visit;
  if (request.method !== 'POST') return signInForm(visit);
  const form = new URLSearchParams(await text(request));
  if (!accounts.tokens.delete(form.get('csrf_token'))) return signInForm(visit, 'The form has expired. Try again.');
  if (Object.entries(MEMBER).some(([field, value]) => form.get(field) !== value)) {
    return signInForm(visit, 'The username or the password is wrong.');
  }
  const session = randomUUID();
  accounts.sessions.add(session);
  const next = new URL(url.searchParams.get('next') ?? '/members', url);
  const cookie = { 'set-cookie': `session=${session}; Path=/; HttpOnly; SameSite=Lax` };
  return redirect(next.origin === url.origin ? next.href : '/members', cookie);
}

/** @type {import('./layout.mjs').Route} */
export function members(visit) {
  if (!isSignedIn(visit)) return toSignIn(visit);
  const products = listed(visit.switches, 0, RESERVED_PAIRS).map((pair) => ({ ...pair, price: pair.price - 20 }));
  const title = 'Members’ prices';
  return { title, body: heading(title, 'Twenty pounds off these pairs, all year.') + productList(products, visit) };
}
