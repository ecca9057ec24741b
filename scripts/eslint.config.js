"use strict";

// ESLint's recommended rules and a few more. TypeScript finds the names that are undefined. The
// pages' scripts share one scope, so a name at the top of one may be there for another.
const {builtinRules} = require("eslint/use-at-your-own-risk");

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended);
const names = [
  ...recommended.map(([name]) => name),
  "eqeqeq",
  "no-eval",
  "no-shadow",
  "no-unassigned-vars",
  "no-useless-assignment",
  "no-var",
  "prefer-const",
  "preserve-caught-error",
];
const rules = {
  ...Object.fromEntries(names.map((name) => [name, "error"])),
  "no-undef": "off",
  "no-unused-vars": ["error", {vars: "local"}],
  "max-len": ["error", {code: 100}],
};

module.exports = [{rules}, {files: ["**/*.js"], languageOptions: {sourceType: "script"}}];
