import { COLOURS } from './products.mjs';

const SKIES = ['#f3dfb8', '#d9e6e4', '#f2d2bd', '#e5e2cf', '#cfd9e4'];

const svg = (width, height, shapes) => ({
  type: 'image/svg+xml',
  body: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${shapes}</svg>`,
});

const boot = (colour) => `
<rect width="240" height="160" fill="#f4f0e8"/><rect width="240" height="160" fill="${colour}" opacity=".1"/>
<ellipse cx="122" cy="138" rx="86" ry="5" opacity=".12"/>
<path d="M54 36l-5-13 7-2 6 14M100 34l6-13q8-2 12 2l-1 20z" fill="#3b312a"/>
<path d="M53 32q28 8 60-4l5 26q10 25 44 33 34 5 37 31H48q-5-20 3-40 5-20 2-46z" fill="${colour}"/>
<path d="M53 32q28 8 60-4l2 10q-32 12-61 5zM49 85q27 5 31 33H48q-4-17 1-33zM168 88q29 6 31 30h-39q-3-17 8-30z" opacity=".22"/>
<path d="M101 46q3 37 43 50M86 116q-2-20 22-36" fill="none" stroke="#fff" stroke-dasharray="3 3" opacity=".45"/>
<path d="M108 49l10-3M111 60l11-5M117 70l11-6M126 79l9-8M136 85l8-7M148 89l5-6" stroke="#f1dfb4" stroke-width="3" stroke-linecap="round"/>
<rect x="44" y="115" width="159" height="7" rx="3" fill="#d3b688"/>
<path d="M45 121h157q0 11-12 12h-76l-20-6v6H48q-3-4-3-12z" fill="#2e2925"/>
<path d="M50 134h44M117 134h74" stroke="#2e2925" stroke-width="5" stroke-dasharray="8 4"/>`;

const hills = (place) => `
<rect width="720" height="240" fill="${SKIES[place]}"/><circle cx="${130 + place * 115}" cy="78" r="34" fill="#fffaf0"/>
<path d="M0 160l110-75 70 45 120-${70 + place * 6} 130 105 110-70 180 80v90H0z" fill="#93a79a"/>
<path d="M0 190q130-${80 - place * 9} 280-15t440-25v90H0z" fill="#5f7d68"/><path d="M0 215q220-35 400 0t320-15v40H0z" fill="#2f4a3b"/>`;

const ADVERT = `<rect width="300" height="60" fill="#f2b93b"/><path d="M0 60l60-60h30l-60 60zM210 60l60-60h30l-60 60z" fill="#e0662f"/>
<text x="150" y="39" font-family="sans-serif" font-size="24" font-weight="700" text-anchor="middle">SALE</text>`;

const PICTURES = new Map([
  ...Object.entries(COLOURS).map(([name, colour]) => [name, svg(240, 160, boot(colour))]),
  ...SKIES.map((_, place) => [`hills-${place}`, svg(720, 240, hills(place))]),
  ['advert', svg(300, 60, ADVERT)],
]);

/** @type {import('./layout.mjs').Route} */
export const drawing = (_, name) => PICTURES.get(name);
