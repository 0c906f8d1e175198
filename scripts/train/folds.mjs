const FOLDS = 5;

/** Cross-validation: for each `site` of the rows, gives the model that `fit` makes without that site. */
export function fittedWithoutSite(rows, fit) {
  const sites = [...new Set(rows.map(({ site }) => site))].sort();
  const folds = new Map(sites.map((site, index) => [site, index % FOLDS]));
  const fitted = Array.from({ length: FOLDS }, (_, fold) => fit(rows.filter(({ site }) => folds.get(site) !== fold)));
  return (site) => fitted[folds.get(site)];
}
