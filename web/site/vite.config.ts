import { defineConfig, type Plugin } from "vite";
import { compile } from "./src/language/compile.ts";

const catalogues: Plugin = {
  name: "catalogues",
  enforce: "pre",
  transform: { filter: { id: /locales\/.*\.json$/ }, handler: (json) => JSON.stringify(compile(JSON.parse(json))) },
};

/** FormatJS's own way to leave its parser out. Only a site's own messages need one, and they fetch it by themselves. */
const formatterWithoutParser: Plugin = {
  name: "formatter-without-parser",
  enforce: "pre",
  resolveId(id, importer) {
    const isFormattersParser =
      id === "@formatjs/icu-messageformat-parser" && importer?.includes("/intl-messageformat/");
    return isFormattersParser ? this.resolve(`${id}/no-parser.js`, importer) : null;
  },
};

/** A site's stylesheet is in no layer, so its rules win over the page's, even over those that load later. */
const layeredStyles: Plugin = {
  name: "layered-styles",
  enforce: "pre",
  transform: { filter: { id: /\.css$/ }, handler: (css) => `@layer page {${css}}` },
};

export default defineConfig({
  // Relative links hold under whatever path prefix a proxy gives the page.
  base: "./",
  plugins: [catalogues, formatterWithoutParser, layeredStyles],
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
