import type { BrowserContext, Page as BrowserPage } from '@playwright/test';
import { ifInTime } from './patience.js';

const MOST_TABS = 4;
const CLOSING_PATIENCE_MS = 2000;
/** Playwright remembers a tab's requests until it is closed. */
const MOST_USES = 100;

interface Tab {
  page: BrowserPage;
  uses: number;
}

/** Runs in a page that is done with. It might reload itself just as the next is opened, and be read in its place. */
function stayPut(): true {
  navigation.addEventListener('navigate', (event) => event.preventDefault());
  window.stop();
  return true;
}

/** A few tabs of one context, which share its cookies and cache. A new context or tab costs more than most pages. */
export class TabPool {
  readonly #context: BrowserContext;
  readonly #idle: Tab[] = [];
  readonly #waiting: (() => void)[] = [];
  #busy = 0;
  #turn: Promise<unknown> = Promise.resolve();
  #hasNoSession = false;

  constructor(context: BrowserContext) {
    this.#context = context;
  }

  async use<T>(work: (page: BrowserPage) => Promise<T>): Promise<T> {
    if (this.#busy < MOST_TABS) this.#busy++;
    else await new Promise<void>((turn) => this.#waiting.push(turn));
    let spent: Tab | undefined;
    try {
      const tab = this.#idle.pop() ?? { page: await this.#context.newPage(), uses: 0 };
      // A tab whose work fails may be hung or crashed, so it is not used again.
      spent = tab;
      const result = await work(tab.page);
      if (++tab.uses < MOST_USES && (await ifInTime(tab.page.evaluate(stayPut), CLOSING_PATIENCE_MS))) {
        this.#idle.push(tab);
        spent = undefined;
      }
      return result;
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
      // A tab that is just reloading may miss the order to close.
      await ifInTime(Promise.allSettled([spent?.page.close(), this.#closePopups()]), CLOSING_PATIENCE_MS);
    }
  }

  /** A site may keep a search in its session, where the next would replace it. So searches take turns if it has one. */
  async useForSearch<T>(work: (page: BrowserPage) => Promise<T>): Promise<T> {
    const inTurn = async (): Promise<{ result: Promise<T> }> => {
      const result = this.use(work);
      if (this.#hasNoSession) return { result };
      await result;
      const { cookies, origins } = await this.#context.storageState();
      this.#hasNoSession = !cookies.length && !origins.length;
      return { result };
    };
    const turn = this.#turn.then(inTurn, inTurn);
    this.#turn = turn;
    return (await turn).result;
  }

  async #closePopups(): Promise<void> {
    for (const page of this.#context.pages()) if (await page.opener()) await page.close();
  }
}
