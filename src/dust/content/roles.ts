import { MARGIN_NAMES } from '../../page/meaning/margins.js';

/** The parts of a page, by the tags and names that sites give them. */
const NAMES_BY_ROLE = {
  consent: 'cookie cookies consent gdpr ccpa onetrust cookiebot cky cmplz',
  advertisement:
    'ad ads adv advert adverts advertisement advertising adsbygoogle sponsor sponsored dfp taboola outbrain',
  dialog: '<dialog> dialog alertdialog modal popup popover overlay lightbox drawer tooltip toast',
  comments: `${MARGIN_NAMES.comments} comments commentlist disqus respond reply replies`,
  sharing: `${MARGIN_NAMES.sharing} shares sharing sharedaddy social addthis follow`,
  promotion: 'newsletter subscribe subscription signup promo cta banner donate paywall optin',
  related: `${MARGIN_NAMES.related} relatedposts recommended recommendations popular trending recirc latest recent
    similar upsell`,
  footer: `<footer> ${MARGIN_NAMES.footer} contentinfo copyright colophon disclaimer disclosure legal`,
  navigation: `<nav> ${MARGIN_NAMES.navigation} navbar submenu megamenu breadcrumbs pagination pager skip`,
  sidebar: `<aside> ${MARGIN_NAMES.sidebar} aside complementary rail`,
  form: '<form> <label> <fieldset> form search filter filters facet facets login',
  button: '<button> button btn',
  byline: '<time> author byline bio meta date timestamp tags signature',
  caption: '<figcaption> caption credit credits gallery',
  header: '<header> header masthead topbar',
  main: '<main> main',
  article: '<article>',
  body: 'articlebody article-body article-content article-text entry-content post-content post-body story-body prose',
  figure: '<figure> carousel slider swiper slick slide',
  reviews: 'review reviews testimonial testimonials rating',
  product: 'product products price',
  panel: '<details> accordion faq faqs tabpanel tab-pane tab-panel tab-content collapse collapsible',
  card: 'card teaser tile excerpt',
  table: '<table>',
  list: '<ul> <ol> <dl>',
  code: '<pre> <code>',
  unseen: 'hidden hide sr visually mobile',
};

export type Role = keyof typeof NAMES_BY_ROLE;
/** One bit for each role. */
export type RoleSet = number;

export const ROLES = Object.keys(NAMES_BY_ROLE) as Role[];

export function roleSet(...roles: Role[]): RoleSet {
  return roles.reduce((set, role) => set | (1 << ROLES.indexOf(role)), 0);
}

const ROLE_BY_NAME = new Map(
  ROLES.flatMap((role) => NAMES_BY_ROLE[role].split(/\s+/).map((name) => [name, roleSet(role)] as const)),
);

export function rolesNamed(names: readonly string[]): RoleSet {
  let roles = 0;
  for (const name of names) roles |= ROLE_BY_NAME.get(name) ?? 0;
  return roles;
}

/** The roles that mark noise, the most telling first, with what `--explain` calls them. */
const NOISE_REASONS: [Role, string][] = [
  ['consent', 'cookie notice'],
  ['advertisement', 'advertisement'],
  ['dialog', 'pop-up'],
  ['comments', 'comments'],
  ['sharing', 'sharing links'],
  ['promotion', 'promotion'],
  ['related', 'related pages'],
  ['footer', 'footer'],
  ['navigation', 'navigation'],
  ['sidebar', 'sidebar'],
  ['form', 'form'],
  ['byline', 'byline'],
];

export function noiseReason(roles: RoleSet): string | undefined {
  return roles ? NOISE_REASONS.find(([role]) => roles & roleSet(role))?.[1] : undefined;
}
