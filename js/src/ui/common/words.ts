const LIST = new Intl.ListFormat("en-GB");

export const joinWithAnd = (items: string[]): string => LIST.format(items);

/** Writes a number with a true minus sign. */
export const formatNumber = (value: number | string): string => String(value).replace("-", "−");

export const formatSigned = (value: number): string =>
  value > 0 ? `+${value}` : formatNumber(value);

export const countOf = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;

/** Joins the class names that are not false. */
export const classes = (...names: (string | false | null | undefined)[]): string =>
  names.filter(Boolean).join(" ");

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
