import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  { files: ['tests/**/*.js', '*.js'], languageOptions: { globals: globals.node } },
  { files: ['render/page/viewer/*.js', 'tests/browser/**/*.js', 'tests/bench/page.js', 'tests/support/page.js'], languageOptions: { globals: globals.browser } },
];
