export { type Problem, WrapwrightError } from './base/problem.js';
export { loadUrlRules } from './jobs/dust-apply.js';
export type { Extraction } from './jobs/extract-task.js';
export { loadWrapper, type Wrapper } from './jobs/library.js';
export type { Data, Warning } from './wrapper/data.js';
