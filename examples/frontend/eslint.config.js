import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["api.d.ts", "dist"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { rules: { "@typescript-eslint/consistent-type-assertions": ["error", { assertionStyle: "never" }] } },
];
