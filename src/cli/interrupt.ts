const SIGNALS = { SIGINT: 130, SIGTERM: 143 };

/** The first Ctrl-C or `kill` asks for an orderly stop, and sets the usual exit code. A second ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const [signal, exitCode] of Object.entries(SIGNALS)) {
    process.once(signal, () => {
      process.exitCode = exitCode;
      controller.abort();
    });
  }
  return controller.signal;
}
