import { at } from '../../base/collections.js';
import { escapeVariables, type Login, type Step } from '../../wrapper/access/access.js';
import type { PlayedStep } from './playback.js';

/** How a wrapper gets to a page that the script got to. */
export interface Route {
  url: string;
  steps: Step[];
  login?: Login;
  /** Whether a password that the script holds became a variable. */
  hidesPassword: boolean;
}

const IS_VARIABLE = /^\$\{\w+\}$/;

/** The variable for the password of the wrapper in a folder named `shop` is SHOP_PASSWORD. */
export function passwordVariable(wrapperName: string): string {
  const stem = wrapperName.toUpperCase().match(/[A-Z][A-Z\d]*/g) ?? ['SITE'];
  return [...stem, 'PASSWORD'].join('_');
}

/** Splits what was played from `start` into a sign-in, the address to open and the steps after it. */
export function routeOf(start: string, played: readonly PlayedStep[], variable: string): Route {
  const isExposed = ({ step, typesPassword }: PlayedStep): boolean =>
    typesPassword && !IS_VARIABLE.test(String(step.value));
  const safe = played.map((one) =>
    isExposed(one) ? { ...one, step: { ...one.step, value: `\${${variable}}` } } : one,
  );
  const hidesPassword = played.some(isExposed);
  const password = safe.findLastIndex(({ typesPassword }) => typesPassword);
  const submit = password < 0 ? -1 : submitAfter(safe, password);
  if (submit < 0) return { ...fromLastAddress(start, safe), hidesPassword };
  const after = fromLastAddress(escapeVariables(at(safe, submit).to), safe.slice(submit + 1));
  return { ...after, login: loginOf(start, safe.slice(0, submit + 1)), hidesPassword };
}

/** The step that sends the form: the first that leads to another address, or else the first click or Enter. */
function submitAfter(played: readonly PlayedStep[], password: number): number {
  const first = (test: (one: PlayedStep) => boolean): number =>
    played.findIndex((one, index) => index > password && test(one));
  const isSubmit = ({ step }: PlayedStep): boolean => step.click !== undefined || step.press === 'Enter';
  const leaving = first(({ from, to }) => from !== to);
  return leaving >= 0 && isSubmit(at(played, leaving)) ? leaving : first(isSubmit);
}

/** Of several addresses that are opened one after another, only the last matters. */
function fromLastAddress(start: string, played: readonly PlayedStep[]): Pick<Route, 'url' | 'steps'> {
  const steps = played.map(({ step }) => step);
  const firstAction = steps.findIndex((step) => !step.goto);
  const leading = firstAction < 0 ? steps.length : firstAction;
  return { url: steps[leading - 1]?.goto ?? start, steps: steps.slice(leading) };
}

function loginOf(start: string, played: readonly PlayedStep[]): Login {
  // `start` is no address if the script reads it from the environment.
  const opened = URL.parse(start) ?? new URL(at(played, 0).from);
  const form = played.find(({ step }) => step.fill)?.from ?? opened.href;
  // Another site's sign-in page has an address that is good only once, so the way there is kept.
  if (new URL(form).origin !== opened.origin) return fromLastAddress(start, played);
  const steps = played.slice(played.findIndex(({ from, step }) => from === form && !step.goto)).map(({ step }) => step);
  return { url: escapeVariables(form), steps };
}
