import type { Page as BrowserPage } from '@playwright/test';
import { WrapwrightError } from '../base/problem.js';
import { quote } from '../base/wording.js';
import { shownUrl } from '../net/http-problems.js';
import { type Trace, writeTraces } from '../page/trace.js';
import type { Step } from '../wrapper/access/access.js';
import { fillParams, type Params } from '../wrapper/access/params.js';
import { activityOf } from './activity.js';
import { bundle } from './in-page/bundle.js';
import { registry } from './in-page/registry.js';
import { firstVisible, locate, type Selector } from './locate.js';
import { fromEnvironment, navigate, webAddress } from './navigate.js';
import { ifInTime, reasonOf } from './patience.js';
import { type Sight, sightOf, waitUntilDrawn } from './ready.js';
import { Rounds, type Shortfall } from './rows/rounds.js';

const traceInPage = bundle((trace: string) => void Object.assign(registry(), { trace }), [registry]);

const collects = (step: Step): boolean => Boolean(step.scroll || step.until);
const acts = (step: Step | undefined): boolean => step !== undefined && !collects(step) && step.wait === undefined;

/** Takes one page through a wrapper's steps. */
export class StepRunner {
  readonly traces: Trace[] = [];
  #rounds: Rounds | undefined;

  constructor(
    private readonly page: BrowserPage,
    private readonly timeout: number,
    private readonly params?: Params,
  ) {}

  /** Runs the steps in turn, and waits for what they draw. `key` names their list in wrapper.yaml, for messages. */
  async run(steps: readonly Step[], key: string, readySelector?: string): Promise<void> {
    const { page, timeout } = this;
    const ready = readySelector === undefined ? undefined : this.#selector(readySelector);
    const hasSearched = steps.some((step) => step.value !== undefined);
    let since = Date.now();
    let before: Sight | undefined;
    for (const [index, step] of steps.entries()) {
      if (acts(step) && !acts(steps[index + 1])) before = { ...(await sightOf(page, ready, timeout)), at: since };
      if (collects(step) && before) {
        await waitUntilDrawn(page, {
          ready: before.ready === undefined ? undefined : ready,
          timeout,
          before,
          hasSearched,
        });
        [before, since] = [undefined, Date.now()];
      }
      await this.#runNamed(step, `Step ${index + 1} of ${key}`);
    }
    const last = steps.at(-1);
    if (ready || (last && !collects(last)))
      this.traces.push(...(await waitUntilDrawn(page, { ready, timeout, before, hasSearched })));
  }

  /** Leaves the rows that were kept, and the traces, in the page for whoever freezes it. */
  async finish(): Promise<void> {
    await this.#rounds?.restore();
    if (this.traces.length) await ifInTime(this.page.evaluate(traceInPage, writeTraces(this.traces)), this.timeout);
  }

  /** Names the step as it is written, so that a value from the environment is never shown. */
  async #runNamed(step: Step, name: string): Promise<void> {
    const [action, target] = Object.entries(step)[0] ?? [];
    const say = (what: string, why: string): string => {
      const where = /^https?:/.test(this.page.url()) ? ` on ${shownUrl(this.page.url())}` : '';
      return `${name} (${action} ${quote(String(target), 100)}) ${what}${where}. ${why}`;
    };
    const shortfall = await this.#runStep(step).catch((error: unknown) => {
      if (error instanceof WrapwrightError) throw error;
      const [why, next] = explain(error);
      throw new WrapwrightError({ code: 'step-failed', message: say('failed', why), next });
    });
    if (!shortfall) return;
    const { reason, next, isFailure } = shortfall;
    if (isFailure)
      throw new WrapwrightError({ code: 'cut-short', message: say('did not reach the end', reason), next });
    this.traces.push({ code: 'stopped-early', message: `${say('stopped', reason)} ${next}` });
  }

  async #runStep(step: Step): Promise<Shortfall | undefined> {
    if (!collects(step)) return void (await this.#act(step));
    const { page, timeout } = this;
    this.#rounds ??= new Rounds(page, await activityOf(page), timeout);
    const shortfall = step.click
      ? await this.#rounds.clickUntilGone(firstVisible(page, this.#selector(step.click)), step.most)
      : await this.#rounds.scrollToEnd(step.most);
    return shortfall ?? this.#rounds.loss;
  }

  #act(step: Step): Promise<unknown> {
    const { page, timeout, params } = this;
    const values = [step.value ?? []].flat().map((value) => fillParams(value, params, { otherwise: fromEnvironment }));
    const find = (written: string): ReturnType<typeof locate> => locate(page, this.#selector(written));
    const options = { timeout };
    if (step.goto) return navigate(page, webAddress(step.goto, page.url(), params), timeout);
    if (step.click) return find(step.click).click(options);
    if (step.fill) return find(step.fill).fill(values.join(''), options);
    if (step.select) return find(step.select).selectOption(values, options);
    if (step.check) return find(step.check).check(options);
    if (step.uncheck) return find(step.uncheck).uncheck(options);
    if (step.hover) return find(step.hover).hover(options);
    if (step.press) {
      const key = fillParams(step.press, params);
      return step.in ? find(step.in).press(key, options) : page.keyboard.press(key);
    }
    if (typeof step.wait === 'string') return firstVisible(page, this.#selector(step.wait)).waitFor(options);
    return page.waitForTimeout(step.wait ?? 0);
  }

  #selector(written: string): Selector {
    return { written, params: this.params };
  }
}

export function runSteps(page: BrowserPage, steps: readonly Step[], key: string, timeout: number): Promise<void> {
  return new StepRunner(page, timeout).run(steps, key);
}

function explain(error: unknown): [why: string, next: string] {
  const reason = reasonOf(error);
  const matches = /strict mode violation.* (\d+) elements/.exec(reason)?.[1];
  if (matches) return [`It matches ${matches} elements.`, 'Narrow the selector, or end a locator with .first().'];
  return /^Timeout/.test(reason)
    ? ['No such element was ready in time.', 'Check the selector on the page, or raise `timeout` in wrapper.yaml.']
    : [reason, 'Check the step against the page.'];
}
