import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Refuses the imports in `files` whose path matches a pattern. Those that match `typesOnly` may bring types. */
function restrictImports(files, message, { never, typesOnly = '(?!)' }) {
  const patterns = [
    { regex: never, message },
    { regex: typesOnly, message, allowTypeImports: true },
  ];
  // The rule for `import` statements doesn't see `import()`.
  const selector = `ImportExpression[source.value=${new RegExp(`${never}|${typesOnly}`)}]`;
  return {
    files,
    rules: {
      '@typescript-eslint/no-restricted-imports': ['error', { patterns }],
      'no-restricted-syntax': ['error', { selector, message }],
    },
  };
}

/** A path that climbs to one of these top-level folders. */
const into = (folders) => `^(\\.\\./)+(${folders})/`;
const ELECTRON = '^electron($|[-/])';

const oneWayImports = [
  restrictImports(['renderer/**'], 'The window knows only the types in electron/contract.ts.', {
    never: `${into('core|cli|build(?!/icons)|test')}|${into('electron')}(?!contract\\.ts)|${ELECTRON}|^node:`,
    typesOnly: `${into('electron')}contract\\.ts`,
  }),
  // The library runs in a thread. The two small modules spare the main process from loading it as well.
  restrictImports(['electron/**'], 'The app reaches the core through core/library.ts.', {
    never: `${into('renderer|cli|build|test')}|${into('core')}(?!(library|api/index|errors|imaging/formats)\\.ts)`,
    typesOnly: `${into('core')}api/`,
  }),
  restrictImports(['cli/**'], 'The command line reaches the core through core/library.ts.', {
    never: `${into('renderer|electron|build|test')}|${into('core')}(?!library\\.ts)|${ELECTRON}`,
  }),
  restrictImports(['core/**'], 'Nothing in the core imports core/library.ts or what is built on it.', {
    never: `${into('renderer|electron|cli|build|test')}|^(\\.\\.?/)+library\\.ts|${ELECTRON}|^svelte`,
  }),
];

export default defineConfig(
  globalIgnores(['dist', 'release', '.toolchain']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['renderer/**'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } },
  },
  {
    files: ['{core,cli,electron,renderer,build}/**/*.{ts,cts}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  oneWayImports,
);
