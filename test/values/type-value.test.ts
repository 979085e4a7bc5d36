import fc from "fast-check";
import { expect, test } from "vitest";
import { typeValue } from "../../server/values/type-value.ts";

test.each([
  ["42", "en-US", "number", 42],
  [" -1,234.5 ", "en-US", "number", -1234.5],
  ["0.5", "en-US", "number", 0.5],
  ["-71.14209958000001", "en-US", "number", -71.14209958000001],
  ["1.234", "de-DE", "number", 1234],
  ["1 234,5", "fr-FR", "number", 1234.5],
  ["12,34,567", "en-IN", "number", 1234567],
  ["March 7, 1998", "en-US", "date", "1998-03-07"],
  ["Sat., Mar. 7th 1998", "en-US", "date", "1998-03-07"],
  ["7th of March 1998", "en-US", "date", "1998-03-07"],
  ["07-MAR-1998", "en-US", "date", "1998-03-07"],
  ["1998-03-07", "pt-BR", "date", "1998-03-07"],
  ["03/07/1998", "en-US", "date", "1998-03-07"],
  ["03/07/1998", "en-GB", "date", "1998-07-03"],
  ["25/12/1998", "en-CA", "date", "1998-12-25"],
  ["sábado, 7 de março de 1998", "pt-BR", "date", "1998-03-07"],
  ["7. März 1998", "de-DE", "date", "1998-03-07"],
  ["1er août 1998", "fr-FR", "date", "1998-08-01"],
  ["7:30 p.m.", "en-US", "time", "19:30"],
  ["12 AM", "en-US", "time", "00:00"],
  ["Noon", "en-US", "time", "12:00"],
  ["7:30", "de-DE", "time", "07:30"],
  ["19h30", "pt-BR", "time", "19:30"],
  ["March 7, 1998 at 7 pm", "en-US", "datetime", "1998-03-07T19:00"],
  ["1998-03-07T10:15:00", "en-US", "datetime", "1998-03-07T10:15"],
  ["(617) 555-0123", "en-US", "phone", "+16175550123"],
  ["+16175550123", "de-DE", "phone", "+16175550123"],
  ["020 7946 0018", "en-GB", "phone", "+442079460018"],
  ["(31) 3555-0123", "pt-BR", "phone", "+553135550123"],
])("%s in %s is a %s", (text, locale, type, value) => {
  expect(typeValue(text, locale)).toEqual({ type, text, value });
});

test.each([
  ["$1,200.50", "en-US", 1200.5, "USD"],
  ["$15000", "en-CA", 15000, "CAD"],
  ["$5", "en-GB", 5, undefined],
  ["$1.1k", "en-US", 1100, "USD"],
  ["R$ 1.200,50", "pt-BR", 1200.5, "BRL"],
  ["R$ 300 mil", "pt-BR", 300000, "BRL"],
  ["1.200,- €", "de-DE", 1200, "EUR"],
  ["CHF 1'200", "de-CH", 1200, "CHF"],
])("%s in %s is money", (text, locale, value, currency) => {
  expect(typeValue(text, locale)).toEqual({ type: "money", text, value, currency });
});

test.each([
  ["02118", "en-US"],
  ["007", "en-US"],
  ["90210", "en-US"],
  ["90210-1234", "en-US"],
  ["3000", "en-AU"],
  ["30130-010", "pt-BR"],
  ["6175550123", "en-US"],
  ["555-0123", "en-US"],
  ["LIC-2024-17", "en-US"],
  ["1,5", "en-US"],
  ["1.5", "de-DE"],
  ["$1.200,50", "en-US"],
  ["$900-$1,100", "en-US"],
  ["$300/week", "en-US"],
  ["03/07/1998", "en"],
  ["03/07/1998", "en-CA"],
  ["3/7/98", "en-US"],
  ["March 7", "en-US"],
  ["February 30, 1998", "en-US"],
  ["Monday, March 7, 1998", "en-US"],
  ["7:30", "en-US"],
  ["12 Mill Rd", "en-US"],
  ["", "en-US"],
])("%s in %s stays text", (text, locale) => {
  expect(typeValue(text, locale)).toBeUndefined();
});

test("an unknown locale is refused with advice", () => {
  expect(() => typeValue("1.5", "american")).toThrow(/"american" is not a known locale.*en-US/);
});

test.each(["en-US", "en-GB", "pt-BR", "de-DE", "fr-FR", "es-MX"])("reads back what Intl writes in %s", (locale) => {
  const dates = fc.date({ min: new Date("1900-01-01"), max: new Date("2099-01-01"), noInvalidDate: true });
  const property = fc.property(dates, fc.constantFrom("full", "long"), fc.nat(1e9), (date, dateStyle, cents) => {
    const written = date.toLocaleDateString(locale, { dateStyle, timeZone: "UTC" });
    expect(typeValue(written, locale)?.value).toBe(date.toISOString().slice(0, 10));
    const price = (cents / 100).toLocaleString(locale, { style: "currency", currency: "EUR" });
    expect(typeValue(price, locale)).toMatchObject({ value: cents / 100, currency: "EUR" });
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
