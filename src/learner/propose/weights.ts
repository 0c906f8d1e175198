export const WEIGHTS = {
  list: { logShare: 1.5, logCount: 1, logTexts: 1, evenText: 2, sameMake: 2, inMargin: -2, onlyLinks: -2, largest: -2 },
};
