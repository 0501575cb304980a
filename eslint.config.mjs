import next from 'eslint-config-next/core-web-vitals';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', 'e2e/**', 'lib/testing/**'];

/** Data moves one way: a folder of lib may import only those before it here. */
const ENGINE = [
  'case',
  'tokenizer',
  'chat',
  'relevance',
  'results',
  'assembly',
  'importers',
  'diagnosis',
  'comparison',
  'sharing',
  'capacity',
];
const LIB = [...ENGINE, 'inference', 'workshop', 'wording', 'storage', 'worker', 'server', 'cli', 'package', 'testing'];

/** Views share only `ui`, `state` and `token-text`; the pages, `workbench`, `compare` and `capacity-page`, put them together. */
const VIEWS = [
  'blocks',
  'budget',
  'calls',
  'capacity',
  'capacity-page',
  'case-text',
  'compare',
  'decisions',
  'details',
  'findings',
  'library',
  'models',
  'policies',
  'request',
  'run',
  'sharing',
  'steps',
  'tokens',
  'what-if',
  'window-bar',
  'workbench',
  'workshop',
];

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });
const siblings = (folders, message) => ({ regex: `^\\.\\./(${folders.join('|')})/`, message });
const NO_REACT = { regex: '^(react|@/components)', message: 'lib holds no React.' };
const NO_IO = { regex: '^(node:|next)', message: 'The engine does no I/O.' };
const NO_SERVER = { regex: '^@/lib/(server|cli|testing)/', message: 'This would run in the browser.' };

export default defineConfig(
  globalIgnores(['.next', '.cache', 'dist', 'public/runtime', 'test-results', 'next-env.d.ts']),
  next,
  tseslint.configs.recommended,
  {
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      // It warns that TanStack Virtual cannot be optimised by the React Compiler, which is not in use.
      'react-hooks/incompatible-library': 'off',
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  LIB.slice(0, -1).map((folder, index) => ({
    files: [`lib/${folder}/**`],
    ignores: TESTS,
    rules: forbid(
      siblings(LIB.slice(index + 1), 'Imports go against the flow of data.'),
      NO_REACT,
      ...(ENGINE.includes(folder) ? [NO_IO] : []),
    ),
  })),
  {
    files: ENGINE.map((folder) => `lib/${folder}/**`),
    ignores: TESTS,
    rules: {
      'no-restricted-globals': ['error', 'fetch', 'process', 'performance', 'crypto', 'setTimeout'],
      'no-restricted-properties': [
        'error',
        { object: 'Date', property: 'now' },
        { object: 'Math', property: 'random' },
      ],
    },
  },
  {
    files: ['components/**'],
    ignores: [...TESTS, 'components/{workbench,compare,capacity-page,workshop}/**'],
    rules: forbid(siblings(VIEWS, 'Views do not import each other.'), NO_SERVER),
  },
  {
    files: ['{app,components}/**/*.tsx'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...[
          'JSXText[value=/\\w/]',
          'JSXAttribute[name.name=/^(title|label|placeholder|aria-label|alt)$/] > Literal',
        ].map((selector) => ({
          selector,
          message: 'Wording belongs in messages/en.json.',
        })),
      ],
    },
  },
);
