import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";
import { compile } from "./src/language/compile.ts";

const PARSER = "@formatjs/icu-messageformat-parser";

const catalogues: Plugin = {
  name: "catalogues",
  enforce: "pre",
  transform: { filter: { id: /locales\/.*\.json$/ }, handler: (json) => JSON.stringify(compile(JSON.parse(json))) },
};

export default defineConfig({
  // Relative links hold under whatever path prefix a proxy gives the page.
  base: "./",
  plugins: [catalogues],
  // FormatJS's own way to leave its parser out.
  resolve: { alias: { [PARSER]: fileURLToPath(import.meta.resolve(`${PARSER}/no-parser.js`)) } },
  server: { proxy: { "/v1": "http://127.0.0.1:8080" } },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsDir: "web",
    // The content policy allows no `data:` URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    target: ["chrome123", "firefox125", "safari17.5"],
    license: { fileName: "licenses.txt" },
    // What the first screen needs is one file, which compresses better than many.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "page", tags: ["$initial"] }] } } },
  },
});
