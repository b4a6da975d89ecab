// Each catalogue in web/locales against the English one, and the English one against the page's source.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";

const LOCALES = new URL("../../locales/", import.meta.url);
const SOURCE = new URL("../src/", import.meta.url);

const read = (file, directory) => readFileSync(new URL(file, directory), "utf8");
const english = JSON.parse(read("en.json", LOCALES));

/** Every element of a message, at any depth. `#` becomes the number that it stands for. */
function flatten(elements, counted) {
  return elements.flatMap((element) => {
    if (element.type === TYPE.pound) return { type: TYPE.number, value: counted };
    const inner = element.children ?? Object.values(element.options ?? {}).flatMap((option) => option.value);
    return [element, ...flatten(inner, element.type === TYPE.plural ? element.value : counted)];
  });
}

const ofType = (elements, ...types) => elements.filter(({ type }) => types.includes(type));
const distinct = (items) => [...new Set(items)].sort();
const names = (elements) => distinct(elements.map(({ value }) => value));
const without = (items, others) => items.filter((item) => !others.includes(item));

const shown = (elements) => ofType(elements, TYPE.argument, TYPE.number, TYPE.date, TYPE.time);
const values = (elements) => names([...shown(elements), ...ofType(elements, TYPE.select, TYPE.plural)]);
const selects = (elements) =>
  distinct(ofType(elements, TYPE.select).map(({ value, options }) => `${value}: ${Object.keys(options).sort()}`));

/** A plural with only `other` and `=n` tells cases apart, such as one answer or several, and needs no grammar. */
const isByCase = ({ options }) => Object.keys(options).every((key) => key === "other" || key.startsWith("="));

/**
 * Numbers that only choose a plural's form carry no fact, so a language without that form may drop them. These
 * choose between two different sentences, and must stay.
 */
const CHOOSES_A_SENTENCE = ["suggested"];

for (const file of readdirSync(LOCALES).filter((name) => name.endsWith(".json"))) {
  const catalogue = JSON.parse(read(file, LOCALES));
  const rules = new Intl.PluralRules(file.replace(".json", ""));
  const categories = distinct(Array.from({ length: 201 }, (_, count) => rules.select(count)));

  /** `faultsOf` is given the elements of a message and of its English. All faults are reported at once. */
  function eachMessage(title, faultsOf) {
    test(title, () => {
      const faults = Object.entries(catalogue).flatMap(([id, message]) => {
        if (!(id in english)) return [];
        try {
          return faultsOf(flatten(parse(message)), flatten(parse(english[id]))).map((fault) => `${id}: ${fault}`);
        } catch (error) {
          return `${id}: ${error.message}`;
        }
      });
      assert.deepEqual(faults, []);
    });
  }

  describe(file, () => {
    test("has English's keys, in their order", () => {
      const [own, wanted] = [Object.keys(catalogue), Object.keys(english)];
      assert.deepEqual({ missing: without(wanted, own), extra: without(own, wanted) }, { missing: [], extra: [] });
      assert.deepEqual(own, wanted);
    });

    eachMessage("parses, and has no empty message", (own) => (own.length ? [] : ["is empty"]));

    eachMessage("uses only English's values", (own, source) => without(values(own), values(source)));

    eachMessage("drops no value that carries a fact", (own, source) => [
      ...without(names(shown(source)), names(shown(own))),
      ...without(values(source), values(own)).filter((name) => CHOOSES_A_SENTENCE.includes(name)),
    ]);

    eachMessage("keeps the select keys and tags", (own, source) => {
      const shape = (elements) => [...selects(elements), ...names(ofType(elements, TYPE.tag))].join("; ");
      return shape(own) === shape(source) ? [] : [`has "${shape(own)}" for "${shape(source)}"`];
    });

    eachMessage("gives each plural the language's categories", (own, source) => {
      const exempt = names(ofType(source, TYPE.plural).filter(isByCase));
      return ofType(own, TYPE.plural)
        .filter(({ value }) => !exempt.includes(value))
        .flatMap(({ value, options }) => without(categories, Object.keys(options)).map((it) => `${value} lacks ${it}`));
    });
  });
}

test("every English key is used by the page, literally or by a template's prefix", () => {
  const source = readdirSync(SOURCE, { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => read(file, SOURCE))
    .join("\n");
  const prefixes = Array.from(source.matchAll(/`(\w+\.[\w.]*)\$\{/g), ([, prefix]) => prefix);
  const isUsed = (id) => source.includes(`"${id}"`) || prefixes.some((prefix) => id.startsWith(prefix));
  assert.deepEqual(
    Object.keys(english).filter((id) => !isUsed(id)),
    [],
  );
});
