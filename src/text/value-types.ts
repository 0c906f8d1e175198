export const VALUE_TYPES = ['text', 'number', 'money', 'date', 'boolean', 'url', 'html', 'markdown'] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

export interface Money {
  amount: number;
  /** An ISO 4217 code; the sign as written if nothing says whose it is (`kr`); null if the text has none. */
  currency: string | null;
}

export type Value = string | number | boolean | Money;

export interface ValueProblem {
  code: 'bad-value' | 'ambiguous-value';
  message: string;
}

export type Converted<T = Value> = { value: T } | { problem: ValueProblem };

export const DECIMAL_MARKS = ['.', ','] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];
export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What settles a text that can be read in two ways. The wrapper's `locale` wins over what the examples showed. */
export interface ValueFormat {
  locale?: string;
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
}

/** A format, with what the page says around the value. */
export interface ValueContext extends ValueFormat {
  /** The page's `lang`. Templates often leave it wrong, so it says whose a word or a sign is, and settles no digits. */
  lang?: string;
  /** Whether the value is labelled as a date of birth. */
  isBirth?: () => boolean;
}

/** The TypeScript type of one value. */
export function typeScriptOf(type: ValueType): string {
  if (type === 'money') return '{ amount: number; currency: string | null }';
  return type === 'number' || type === 'boolean' ? type : 'string';
}
