import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  { ignores: ['target/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      curly: 'error',
      eqeqeq: 'error',
      'prefer-const': 'error',
      'max-lines': ['error', 400],
      'no-restricted-properties': [
        'error',
        ...MARKUP.map((property) => ({ property, message: 'Names from files must stay text: use make or setText.' })),
      ],
    },
  },
];
