import { each, heading } from './layout.mjs';

const STRICT_POLICY = "default-src 'self'; base-uri 'none'; require-trusted-types-for 'script'; trusted-types 'none'";
const SERVICES = { 'New soles': '£68.00', 'New heels': '£29.00', Restitching: '£18.00', 'Wash and wax': '£14.00' };
const HOURS = { Weekdays: '9:00 to 17:30', Saturday: '9:00 to 13:00', Sunday: 'Closed' };

/** The page that is hard on tools. `<repair-queue>` gets its open shadow root from shop.js. */
export const workshop = () => ({
  title: 'Workshop',
  headers: { 'content-security-policy': STRICT_POLICY },
  body: `${heading('Workshop', 'We mend what we sell.')}<div class="panels">
<section><h2>Repairs</h2><ul class="services">${each(Object.entries(SERVICES), ([name, price]) => `\n<li><span class="service">${name}</span> <span class="price">${price}</span></li>`)}
</ul></section>
<section><h2>On the bench</h2><repair-queue></repair-queue></section>
<section><h2>Opening hours</h2><iframe title="Opening hours" src="/workshop/hours"></iframe></section>
</div>
<div class="overlay"><strong>Free return postage</strong> on every repair this month.</div>`,
});

export const hours = () => ({
  headers: { 'content-security-policy': STRICT_POLICY },
  body: `<!doctype html>
<html lang="en-GB">
<head><meta charset="utf-8"><title>Opening hours</title><link rel="stylesheet" href="/assets/shop.css"></head>
<body class="framed"><ul class="hours">${each(Object.entries(HOURS), ([day, time]) => `\n<li><span class="day">${day}</span> <span class="time">${time}</span></li>`)}
</ul></body>
</html>
`,
});
