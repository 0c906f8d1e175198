import * as z from 'zod';
import { withoutCredentials } from '../../base/credentials.js';
import { UsageError } from '../../base/problem.js';
import { quote } from '../../base/wording.js';
import { encodeInAddress, fillParams, type Params, placeholdersIn } from './params.js';
import type { RunSettings } from './settings.js';

/** How long a page, or one step, may take unless the wrapper sets `timeout`. */
export const DEFAULT_TIMEOUT_MS = 30_000;

const ACTIONS = ['goto', 'click', 'fill', 'select', 'check', 'uncheck', 'hover', 'press', 'scroll', 'wait'] as const;
type Action = (typeof ACTIONS)[number];

/** The keys that a step may have besides its action. */
const COMPANIONS: Partial<Record<Action, string[]>> = {
  click: ['until', 'most'],
  fill: ['value'],
  select: ['value'],
  press: ['in'],
  scroll: ['most'],
};

const text = (description: string): z.ZodOptional<z.ZodString> => z.string().min(1).optional().describe(description);

const stepKeys = z.strictObject({
  goto: text('Opens this address, which may be relative to the current one.'),
  click: text('Clicks this element: CSS, XPath or a Playwright locator.'),
  fill: text('Types `value` into this field.'),
  select: text('Chooses the option with the value or label `value` in this list.'),
  check: text('Checks this checkbox or radio button.'),
  uncheck: text('Unchecks this checkbox.'),
  hover: text('Moves the pointer over this element.'),
  press: text('Presses a key, such as Enter or Control+A.'),
  scroll: z.literal('end').optional().describe('Scrolls down until the page stops growing.'),
  wait: z
    .union([z.string().min(1), z.number().nonnegative()])
    .optional()
    .describe('Waits until this element is visible, or for this many milliseconds.'),
  value: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe(
      'What to fill in or select. A name in braces after a dollar sign is a parameter or an environment variable.',
    ),
  in: text('With `press`: the element that gets the key. By default, the one that has the focus.'),
  until: z.literal('gone').optional().describe('With `click`: clicks again and again until the element is gone.'),
  most: z.int().positive().optional().describe('With `scroll` or `until`: stops after this many rounds.'),
});

export type Step = z.infer<typeof stepKeys>;

function faultOf(step: Step): string | undefined {
  const [action, second] = ACTIONS.filter((name) => step[name] !== undefined);
  if (!action) return `A step needs one of ${ACTIONS.join(', ')}`;
  if (second) return `A step does one thing. Put ${action} and ${second} in steps of their own`;
  const companions = COMPANIONS[action] ?? [];
  const stray = Object.keys(step).find((key) => key !== action && !companions.includes(key));
  if (stray) return `${stray} does not go with ${action}`;
  if (companions.includes('value') && step.value === undefined) return `${action} needs a value`;
  if (action === 'click' && step.most && !step.until) return 'most needs "until: gone" beside it';
  return action === 'fill' && Array.isArray(step.value) ? 'fill takes one value, not a list' : undefined;
}

const steps = z.array(
  stepKeys.superRefine((step, context) => {
    const message = faultOf(step);
    if (message) context.addIssue({ code: 'custom', message });
  }),
);

function isLocale(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag).length > 0;
  } catch {
    return false;
  }
}

/** The keys of wrapper.yaml that say how its pages are reached. */
export const accessShape = {
  render: z.boolean().optional().describe('Reads pages in Chromium. By default they are read by plain HTTP.'),
  steps: steps.optional().describe('What to do after opening a starting address.'),
  each: steps.optional().describe('What to do on every page, in a crawl too.'),
  ready: text('An element that shows that a page has rendered. Waited for on every page.'),
  login: z
    .strictObject({
      url: z.string().min(1).describe('The address of the sign-in page.'),
      steps: steps.describe('What to do there to sign in.'),
      loggedOut: text('An element that only a signed-out visitor sees, for sites that do not redirect to `url`.'),
    })
    .optional()
    .describe('How to sign in. The session is saved, and renewed when a page comes back logged out.'),
  headers: z
    .record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'This is not the name of an HTTP header'), z.string())
    .optional()
    .describe("HTTP headers for the page's own site. Other hosts never get them."),
  proxy: text('The address of a proxy, such as http://user:password@proxy.example:8080.'),
  locale: z
    .string()
    .refine(isLocale, 'Write a language tag such as en-GB or de')
    .optional()
    .describe('The language to ask for, such as de-DE. It also settles ambiguous numbers and dates.'),
  viewport: z
    .strictObject({ width: z.int().positive(), height: z.int().positive() })
    .optional()
    .describe("The size of the browser's window in pixels. By default 1280 by 720."),
  timeout: z
    .int()
    .positive()
    .optional()
    .describe(`How many milliseconds a page or a step may take. By default ${DEFAULT_TIMEOUT_MS}.`),
};

export interface Access extends z.infer<z.ZodObject<typeof accessShape>> {
  url?: string | string[] | undefined;
  /** No key of wrapper.yaml: `withSettings` adds it for one run. */
  settings?: RunSettings | undefined;
  /** No key either: the forms of the addresses whose answers a rendered page keeps, as filters.yaml lists them. */
  answers?: string[] | undefined;
}

export type Login = NonNullable<Access['login']>;
export type Environment = Readonly<Record<string, string | undefined>>;

const VARIABLE = /\$(\$?)\{([A-Za-z_]\w*)\}/g;

/** Replaces each `${NAME}` with its value. `$${NAME}` stands for the text `${NAME}` itself. */
export function expandVariables(written: string, environment: Environment): string {
  return written.replace(VARIABLE, (whole, escaped: string, name: string) => {
    if (escaped) return whole.slice(1);
    const value = environment[name];
    if (typeof value === 'string') return value;
    throw new UsageError({
      code: 'missing-variable',
      message: `The wrapper reads ${name} from the environment, and it is not set.`,
      next: `Set the environment variable ${name}, and run the command again.`,
    });
  });
}

/** The text that expands to exactly `literal`. */
export function escapeVariables(literal: string): string {
  return literal.replace(/\$\{[A-Za-z_]\w*\}/g, '$$$&');
}

export function expandHeaders({ headers = {}, settings }: Access, environment: Environment): Record<string, string> {
  const own = Object.entries(headers).map(([name, value]) => [name, expandVariables(value, environment)] as const);
  const all = [...Object.entries(settings?.extraHTTPHeaders ?? {}), ...own];
  return Object.fromEntries(all.map(([name, value]) => [name.toLowerCase(), value]));
}

/** A wrapper's starting addresses, filled in and resolved as far as the run's settings allow. */
export function addressesOf({ url = [], settings }: Access, params: Params | undefined = settings?.params): string[] {
  return [url].flat().map((written) => {
    const address = fillParams(written, params, { encode: encodeInAddress });
    const staysAsItIs = URL.canParse(address) || placeholdersIn(address).length > 0;
    return staysAsItIs ? address : (URL.parse(address, settings?.baseURL)?.href ?? address);
  });
}

/** Stops at a starting address that the run's settings have not completed. */
export function requireWholeAddress(address: string): string {
  const [name] = placeholdersIn(address);
  const shown = quote(withoutCredentials(address), 100);
  if (name !== undefined) {
    const next = `Give it with --param '${name}=…', or as a column of the table for --params.`;
    throw new UsageError({ code: 'missing-param', message: `The address ${shown} needs a value for ${name}.`, next });
  }
  if (/^https?:\/\//i.test(address)) return address;
  const next = 'Write it as https://host/path, or give the site as --base-url, or as "baseURL" in a Playwright config.';
  throw new UsageError({ code: 'bad-url', message: `${shown} is not a whole http or https address.`, next });
}
