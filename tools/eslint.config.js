// The paths are from the root of the checkout, where `npm run check` runs ESLint.
"use strict";
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Programs' output and file names must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  { files: ["internal/**/page/**", "internal/**/drawing/**"], languageOptions: { globals: globals.browser } },
  { files: ["internal/**/site/**"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tools/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
