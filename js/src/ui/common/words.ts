const LIST = new Intl.ListFormat("en-GB");

export const listed = (items: string[]): string => LIST.format(items);

/** With a true minus sign. */
export const figure = (value: number | string): string => String(value).replace("-", "−");

export const signed = (value: number): string => (value > 0 ? `+${value}` : figure(value));

export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;

/** Joins the class names that are not false. */
export const classes = (...names: (string | false | null | undefined)[]): string =>
  names.filter(Boolean).join(" ");

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
