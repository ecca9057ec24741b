"use strict";

// ESLint's recommended rules and a few more. The page's scripts share one scope, and each names
// what it takes from the others and gives to them in `global` and `exported` comments.
const {builtinRules} = require("eslint/use-at-your-own-risk");

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended);
const rules = [...recommended.map(([name]) => name),
               "eqeqeq", "no-eval", "no-shadow", "no-var", "prefer-const"];
const all = (names, value) => Object.fromEntries(names.map((name) => [name, value]));

module.exports = [
  {rules: all(rules, "error"), languageOptions: {sourceType: "commonjs"}},
  {
    files: ["src/render/page/*.js"],
    languageOptions: {
      sourceType: "script",
      globals: all(["document", "DOMPoint", "localStorage", "navigator", "Option", "window"],
                   "readonly"),
    },
  },
];
