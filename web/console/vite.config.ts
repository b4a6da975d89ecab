// It is built after the page, whose build empties the folder.
import { defineConfig } from "vite";

export default defineConfig({
  // Relative links hold under whatever path prefix a proxy gives the console.
  base: "./",
  server: { proxy: { "/v1": "http://127.0.0.1:8080", "/previews": "http://127.0.0.1:8080" } },
  build: {
    outDir: "../dist",
    emptyOutDir: false,
    assetsDir: "console",
    // The content policy allows no `data:` URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    target: ["chrome123", "firefox125", "safari17.5"],
    license: { fileName: "console-licenses.txt" },
    rolldownOptions: { input: "console.html" },
  },
});
