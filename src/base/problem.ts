export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** Something that went wrong, in words for a person, under a code that scripts can rely on. */
export interface Problem {
  code: string;
  message: string;
  place?: Place;
  /** What to do about it. */
  next?: string;
}

export function formatProblem({ code, message, place, next }: Problem): string {
  const where = place && [place.file, place.line, place.column].filter((part) => part !== undefined).join(':');
  return [where ? `${where}  ${code}` : code, message, next].filter(Boolean).join('\n');
}

/** For problems that point into a text which is in no file yet. */
export function withoutPlaces(problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, place: undefined }));
}

/** A job ran and failed. The command line exits with 1. */
export class WrapwrightError extends Error {
  override readonly name: string = 'WrapwrightError';
  /** The code of the first problem. */
  readonly code: string;
  readonly problems: readonly Problem[];

  constructor(problems: Problem | readonly Problem[], options?: ErrorOptions) {
    const list = [problems].flat();
    super(list.map(formatProblem).join('\n\n'), options);
    this.problems = list;
    this.code = list[0]?.code ?? 'failed';
  }
}

/** Bad usage, or a file whose syntax or schema is wrong. The command line exits with 2. */
export class UsageError extends WrapwrightError {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `error` of an output line. */
export function describeError(error: unknown): { code: string; message: string } {
  const problem = error instanceof WrapwrightError ? error.problems[0] : undefined;
  if (!problem) return { code: 'unexpected', message: messageOf(error) };
  return { code: problem.code, message: [problem.message, problem.next].filter(Boolean).join(' ') };
}
