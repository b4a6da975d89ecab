// Reads the packages that the data comes from.

import { readFileSync } from "node:fs";

/** @param {string} path Within the workspace's node_modules. */
export const packageFile = (path) => readFileSync(new URL(`../../node_modules/${path}`, import.meta.url), "utf8");

/** @param {string} path */
export const packageJson = (path) => JSON.parse(packageFile(path));

/** @param {string} name */
export const supplemental = (name) => packageJson(`cldr-core/supplemental/${name}.json`).supplemental[name];

/** @param {string} language @param {"territories" | "languages"} what @returns {Record<string, string>} */
export const displayNames = (language, what) =>
  packageJson(`cldr-localenames-full/main/${language}/${what}.json`).main[language].localeDisplayNames[what];
