// The lints for the pages' scripts and for these tests. Paths are from the repository's root.

import js from "@eslint/js";
import globals from "globals";

const parsesHtml = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Names and chat must stay text.",
}));

export default [
  { ignores: ["server/src/web/assets/built"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
  { files: ["server/**"], rules: { "no-restricted-properties": ["error", ...parsesHtml] } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
