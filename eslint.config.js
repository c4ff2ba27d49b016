import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['**/dist', '**/node_modules', '.reports', 'src/maps/*/generated'] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  {
    files: ['test/**/*.{js,ts}'],
    languageOptions: { globals: globals.mocha },
    // Chai's `expect(value).to.be.true` is an expression.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
];
