export { type Problem, WrapwrightError } from './base/problem.js';
