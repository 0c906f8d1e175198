export const MOST_PRODUCTS = 100_000;

// Editions take turns between these ranges, so that neighbouring editions share no name and no colour.
const RANGES = [
  {
    words: `Fell Yard Moor Scree Tarn Ridge Beck Crag Heath Glen Cairn Dale Fen Gorge Holt
      Knoll Loch Marsh Orchard Pike Quarry River Summit Thicket Upland Vale Wold Bracken Copse Drove`.split(/\s+/),
    colours: { Chestnut: '#8a5232', Moss: '#5f7346', Slate: '#55626d', Sand: '#c4a06a', Oxblood: '#743132' },
  },
  {
    words: `Alder Birch Cedar Delta Estuary Fjord Glacier Harbour Island Juniper Kestrel Larch Meadow Nettle Osprey
      Prairie Quartz Rowan Sierra Tundra Umber Valley Willow Yarrow Aspen Boulder Canyon Dune Ember Forest`.split(
      /\s+/,
    ),
    colours: { Rust: '#a9552c', Pine: '#35604f', Charcoal: '#44474b', Ochre: '#c08b2c', Navy: '#33476b' },
  },
];
const KINDS = ['boot', 'hiker', 'trekker', 'walker'];
const USES = ['steep, stony ground', 'mud and wet grass', 'long days with a pack', 'woodland paths', 'winter hills'];
const UPPERS = ['Full-grain leather', 'Waxed nubuck', 'Suede and canvas', 'Oiled roughout'];
const SOLES = ['Deep-lug rubber', 'Stitched commando', 'Cushioned crepe'];

export const COLOURS = Object.assign({}, ...RANGES.map((range) => range.colours));

/** The same parts always give the same 32-bit number. */
export function hashOf(...parts) {
  const text = parts.join('|');
  let hash = 17;
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}

export const pounds = (amount) => `£${amount.toFixed(2)}`;

/** @typedef {ReturnType<typeof productOf>} Product */

/** A product is a function of its id, so a catalogue of any size takes no memory. The edition sets its price. */
export function productOf(id, edition) {
  const index = (id - 1) % MOST_PRODUCTS;
  const { words, colours } = RANGES[Math.floor((id - 1) / MOST_PRODUCTS) % RANGES.length];
  const round = Math.floor(index / words.length);
  const mark = Math.floor(round / KINDS.length);
  const roll = (what, sides) => hashOf(what, id) % sides;
  const price = 79 + ((id * 37 + edition * 23) % 140) + (edition % 2 ? 0.95 : (index % 2) / 2);
  const shades = Object.keys(colours);
  return {
    id,
    index,
    name: `${words[index % words.length]} ${KINDS[round % KINDS.length]}${mark ? ` Mk ${mark + 1}` : ''}`,
    path: `/products/${id}`,
    code: `TT-${1000 + id}`,
    price,
    oldPrice: index % 5 === 2 ? price + 30 : undefined,
    rating: index % 4 === 3 ? undefined : ((38 + roll('rating', 12)) / 10).toFixed(1),
    badge: index % 7 === 1 ? 'New' : undefined,
    colours: Array.from({ length: 1 + ((index + 2) % 3) }, (_, nth) => shades[(index * 3 + nth) % shades.length]),
    use: USES[index % USES.length],
    upper: UPPERS[roll('upper', UPPERS.length)],
    sole: SOLES[roll('sole', SOLES.length)],
    grams: 480 + 5 * roll('grams', 80),
    stock: 1 + roll(`stock ${edition}`, 48),
  };
}

/** @param {import('../site.mjs').Switches} switches */
export const editionOf = ({ edition, mode }) => edition + Number(mode === 'redesign');

/** @param {import('../site.mjs').Switches} switches */
export const listSize = ({ mode, size }) => (mode === 'empty' ? 0 : size);

/** The products that lists show, from place `from` on. */
export function listed(switches, from, count) {
  const edition = editionOf(switches);
  const length = Math.min(count, listSize(switches) - from);
  return Array.from({ length }, (_, nth) => productOf(edition * MOST_PRODUCTS + from + nth + 1, edition));
}
