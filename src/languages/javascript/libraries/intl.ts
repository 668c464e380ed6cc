// `Intl`, from FormatJS. This runs inside QuickJS, and only for a program that asks for it. Every locale is English.
import "./intl-parts.js";
import "@formatjs/intl-pluralrules/locale-data/en.js";
import "@formatjs/intl-numberformat/locale-data/en.js";
import "@formatjs/intl-datetimeformat/locale-data/en.js";
import "@formatjs/intl-listformat/locale-data/en.js";
import "@formatjs/intl-relativetimeformat/locale-data/en.js";

type Formatter = new (locale: string, options?: object) => object;

/** Every locale is English and every time zone UTC, as for `Date`, so that naming another is no error. */
function inEnglish(real: Formatter): Formatter {
  const make = ([, options]: unknown[]): object => new real("en-US", { ...(options as object), timeZone: "UTC" });
  return new Proxy(real, { construct: (_real, args) => make(args), apply: (_real, _self, args) => make(args) });
}

// The first one reads all the patterns, which would burn more fuel than a program has. Loading burns none.
new Intl.DateTimeFormat("en-US").format(0);
// Its first use looks the other formatters up in the global `Intl`, which is only now the real one.
new Intl.RelativeTimeFormat("en-US").format(1, "day");

export const intl = {
  ...Intl,
  DateTimeFormat: inEnglish(Intl.DateTimeFormat),
  ListFormat: inEnglish(Intl.ListFormat),
  NumberFormat: inEnglish(Intl.NumberFormat),
  PluralRules: inEnglish(Intl.PluralRules),
  RelativeTimeFormat: inEnglish(Intl.RelativeTimeFormat),
};
