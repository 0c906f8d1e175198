import { nextControlOn } from '../../../page/meaning/paging.js';
import { dataKeys, metaOf } from '../../../page/meaning/structured-data.js';
import type { Page } from '../../../page/tree.js';
import type { Signs } from '../choice.js';
import { mainHeadingOf, textsBetween } from '../measures.js';
import { priceOptions } from './price.js';
import { skuOptions } from './sku.js';
import { buyButtonOn, statedAt } from './surroundings.js';

const ONE_THING =
  /^(Product|ProductGroup|Car|Vehicle|Book|Recipe|JobPosting|Event|Movie|Course|SoftwareApplication)\.name$/i;

/** What speaks for a page being about one thing, and not about any of its lists. */
export function thingSigns(page: Page): Signs {
  const [heading, names] = [mainHeadingOf(page), statedAt(page, ONE_THING)];
  const isOwn = ({ signs }: { signs: Signs }): boolean => !signs.inTeaser && !signs.onlyStated;
  const buy = buyButtonOn(page);
  return {
    statesOneThing: names.length > 0 && names.filter(({ isFirst }) => !isFirst).length === 0,
    statesThings: names.length > 0,
    statesArticle: dataKeys(page).some((key) => /^(News)?Article\.headline|^BlogPosting\.headline/.test(key)),
    sharedAsProduct: /product|item|book/i.test(metaOf(page, 'og:type') ?? ''),
    hasHeading: heading !== undefined,
    priceByHeading: Math.max(
      0,
      ...priceOptions(page)
        .filter(isOwn)
        .map(({ signs }) => Number(signs.nearHeading)),
    ),
    hasCode: skuOptions(page).some((one) => isOwn(one) && one.signs.labelled && one.signs.inAddress),
    hasBuyButton: buy !== undefined && heading !== undefined && textsBetween(heading, buy) < 150,
    hasNextPage: nextControlOn(page)?.kind === 'link',
  };
}
