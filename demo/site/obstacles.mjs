import { isSignedIn, toSignIn } from './account.mjs';

const notice = (status, title, text) => ({
  status,
  body: `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${title}</title><link rel="stylesheet" href="/assets/shop.css"></head>
<body class="notice"><h1>${title}</h1>${text}</body>
</html>
`,
});

const CHALLENGE = `<p>Checking your browser before you continue. Please verify that you are human.</p>
<form id="challenge-form"><label><input type="checkbox" name="captcha"> I am not a robot</label></form>`;

/**
 * What the mode shows in place of a page, if anything.
 * @param {import('./layout.mjs').Visit} visit
 */
export function obstacle(visit) {
  switch (visit.switches.mode) {
    case 'challenge':
      return notice(403, 'Just a moment…', CHALLENGE);
    case 'unavailable':
      return notice(503, 'Service unavailable', '<p>The shop is down for maintenance.</p>');
    case 'login-wall':
      return isSignedIn(visit) || visit.url.pathname === '/sign-in' ? undefined : toSignIn(visit);
    default:
      return undefined;
  }
}
