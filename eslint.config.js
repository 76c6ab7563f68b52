import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  { files: ['tests/**/*.js', '*.js'], languageOptions: { globals: globals.node } },
  // Debian 12 has Node 18.
  { files: ['tests/**/*.js'], rules: { 'no-restricted-properties': ['error', ...['toReversed', 'toSorted', 'toSpliced', 'with', 'groupBy'].map((property) => ({ property }))] } },
  { files: ['render/page/viewer/*.js', 'tests/browser/**/*.js', 'tests/bench/page.js', 'tests/support/page.js'], languageOptions: { globals: globals.browser } },
];
