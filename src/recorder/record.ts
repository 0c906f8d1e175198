import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { Browser, Page as BrowserPage, Frame } from '@playwright/test';
import { UsageError } from '../base/problem.js';
import { commandLine } from '../base/shell.js';
import { quote } from '../base/wording.js';
import { wasInterrupted } from '../browser/patience.js';
import { contextOptions } from '../browser/reach.js';
import { isUrl } from '../inputs/sources.js';
import type { Draft, Revision } from '../jobs/draft/draft.js';
import { addressesOf, requireWholeAddress } from '../wrapper/access/access.js';
import { snapshotName } from '../wrapper/fingerprint.js';
import { Drafts } from './drafts.js';
import { Editor } from './editor.js';
import type { Finished } from './finish.js';
import type { Gesture, PageMessage, PanelCommand } from './messages.js';
import { Navigator } from './navigator.js';
import { panelView } from './panel/view.js';
import { openPanel, type Panel } from './panel/window.js';
import { Session } from './session.js';
import { noticeOfError } from './view/notices.js';
import { SiteWindow } from './view/site-window.js';

/** How long after the last mark the filters are learned exactly. */
const SETTLE_MS = 700;
/** A pointer that stays on an element for this long may be about to click it. */
const RESTING_MS = 150;
/** A page that keeps changing is left alone for this many times as long as it took to read, so clicks get their turn. */
const REST_AFTER_LOOKING = 4;

/** The address or snapshot to start on: the given one, or else the wrapper's first. */
export function startOf({ definition, folder, pages }: Revision, given: string | undefined): string {
  const names = [...pages.keys()];
  const named = (typed: string): string | undefined =>
    isUrl(typed) ? typed : (snapshotName(typed, names) ?? snapshotName(relative(folder, typed), names));
  const start = given === undefined ? (addressesOf(definition).map(requireWholeAddress)[0] ?? names[0]) : named(given);
  if (start) return start;
  throw new UsageError({
    code: 'no-page',
    message: given
      ? `${quote(given, 200)} is neither an address nor a snapshot of ${folder}.`
      : 'There is no page to open.',
    next:
      given && existsSync(given)
        ? `Make it a snapshot first: ${commandLine(existsSync(folder) ? 'snapshot' : 'init', folder, given)}`
        : `Give an address: ${commandLine('record', folder)} https://…`,
  });
}

/** A running recorder. It takes one event at a time, and after each one it draws, saves and updates the panel. */
export class Recorder {
  /** Gives the wrappers that were written, when the recording has ended: by Finish, by `close`, or because a window was closed. */
  readonly ended: Promise<Finished[]>;
  readonly #session: Session;
  readonly #panel: Panel;
  #queue: Promise<unknown> = Promise.resolve();
  #end: (isApproved: boolean) => void = () => {};
  #isOver = false;
  /** Of the pointer's moves that are waiting, only this one is worth drawing. */
  #latestPoint: PageMessage | undefined;
  #restUntil = 0;
  #looking: NodeJS.Timeout | undefined;
  #resting: NodeJS.Timeout | undefined;
  #settling: NodeJS.Timeout | undefined;

  private constructor(session: Session, panel: Panel) {
    this.#session = session;
    this.#panel = panel;
    this.ended = new Promise<boolean>((resolve) => {
      this.#end = resolve;
    }).then((isApproved) => this.#wrapUp(isApproved));
  }

  /** Opens the two windows. `start` is an address or the name of a snapshot. */
  static async start(browser: Browser, draft: Draft, start: string): Promise<Recorder> {
    const options = contextOptions(draft.current.definition);
    const context = await browser.newContext({
      ...options,
      viewport: options.viewport ?? null,
      serviceWorkers: 'block',
      acceptDownloads: false,
    });
    const siteWindow = await SiteWindow.open(context);
    const [session, panel] = [
      new Session(new Editor(new Navigator(new Drafts(draft), siteWindow))),
      await openPanel(browser, siteWindow.page),
    ];
    await session.editor.navigator.open(start);
    const recorder = new Recorder(session, panel);
    siteWindow.onMessage = (message, frame) => recorder.#hear(message, frame);
    panel.onCommand = (command) => recorder.#obey(command);
    panel.page.on('close', () => recorder.close());
    context.on('pageclose', () => recorder.#afterTabClosed());
    await recorder.#act(async () => {});
    return recorder;
  }

  get page(): BrowserPage {
    return this.#session.siteWindow.page;
  }

  get panel(): BrowserPage {
    return this.#panel.page;
  }

  /** Ends the recording. If it has changed the wrapper, that is finished; otherwise nothing is written. */
  close(): void {
    this.#end(false);
  }

  #afterTabClosed(): void {
    const { siteWindow } = this.#session;
    const other = siteWindow.page
      .context()
      .pages()
      .findLast((page) => !page.isClosed());
    if (!other) this.close();
    else if (siteWindow.page.isClosed()) this.#noteChange(other);
  }

  #obey(command: PanelCommand): void {
    if (command.name === 'finish') this.#end(true);
    else void this.#act(() => this.#session.obey(command));
  }

  #hear(message: PageMessage, frame: Frame): void {
    if (message.type !== 'changed') clearTimeout(this.#resting);
    if (message.type === 'changed') this.#noteChange(frame.page());
    else void this.#enqueue(() => this.#handle(message, frame));
    if (message.type === 'point') this.#latestPoint = message;
  }

  async #handle(message: Gesture, frame: Frame): Promise<void> {
    const session = this.#session;
    if (frame.page() !== session.siteWindow.page) await this.#run(() => session.look(frame.page()));
    if (message.type !== 'point') return this.#run(() => session.hear(message, frame));
    await session.hear(message, frame);
    if (message !== this.#latestPoint) return;
    this.#resting = setTimeout(() => this.#enqueue(async () => session.anticipate()), RESTING_MS);
    await session.drawHover();
  }

  /** A tab that opens takes over once it has loaded. Later, only its user can bring the recorder back to it. */
  #noteChange(page: BrowserPage): void {
    const { siteWindow } = this.#session;
    if (page !== siteWindow.page && !siteWindow.page.isClosed() && !siteWindow.isNew(page)) return;
    const look = async (): Promise<void> => {
      if (page.isClosed()) return;
      const start = Date.now();
      await this.#session.look(page);
      this.#restUntil = Date.now() + REST_AFTER_LOOKING * (Date.now() - start);
    };
    clearTimeout(this.#looking);
    this.#looking = setTimeout(
      () => this.#act(look),
      siteWindow.pageViews ? Math.max(0, this.#restUntil - Date.now()) : 0,
    );
  }

  #act(action: () => Promise<void>): Promise<unknown> {
    return this.#enqueue(() => this.#run(action));
  }

  #enqueue(task: () => Promise<void>): Promise<unknown> {
    if (!this.#isOver) this.#queue = this.#queue.then(task).catch((error: unknown) => this.#tell(error));
    return this.#queue;
  }

  async #tell(error: unknown): Promise<void> {
    // The next document reports itself when it has loaded.
    if (wasInterrupted(error)) return;
    this.#session.editor.notice = noticeOfError(error);
    await this.#panel.show(panelView(this.#session));
  }

  /** The outlines come before the files, because a person waits for the outlines. */
  async #run(action: () => Promise<void>): Promise<void> {
    const session = this.#session;
    const { drafts, siteWindow } = session.editor.navigator;
    try {
      await session.editor.draft.refresh();
      await action();
    } finally {
      await Promise.all([session.drawMatches(), session.drawHover()]);
    }
    const wasEdited = await drafts.save((page) => siteWindow.stylesOf(page));
    await this.#panel.show(panelView(session));
    if (!wasEdited || this.#isOver) return;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#act(async () => session.editor.draft.settle()), SETTLE_MS);
  }

  async #wrapUp(isApproved: boolean): Promise<Finished[]> {
    const { drafts, siteWindow } = this.#session.editor.navigator;
    this.#isOver = true;
    for (const timer of [this.#looking, this.#resting, this.#settling]) clearTimeout(timer);
    await this.#queue;
    await Promise.all([siteWindow.page.context().close(), this.#panel.page.context().close()]);
    await drafts.save(async () => undefined);
    return drafts.finish(isApproved);
  }
}
