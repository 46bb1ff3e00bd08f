import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
  { files: ["**/service-worker.js"], languageOptions: { globals: { VERSION: "readonly", FILES: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
