// Judging goes by few measures, so that each signal reads as a sentence and none has a number of its own.

/** What "most" means: of the values, the records, the landmarks, or what the snapshots had. */
export const isMost = (part: number, whole: number): boolean => part * 3 >= whole * 2;

/** Fewer values than this may be alike, or differ, by chance. */
export const ENOUGH_VALUES = 4;
