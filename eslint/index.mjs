// `lockstep-arcade/eslint`. Plain JavaScript on ESLint's own rules, so it needs no build and no plugin.
import { ioGlobals } from './globals.mjs';

const restrict = (names, message) => names.map((name) => ({ name, message }));

export const gameRules = {
  'no-restricted-globals': [
    'error',
    ...restrict(
      [...ioGlobals, 'Intl'],
      'It differs between peers: use only the state, the settings and the inputs.',
    ),
    ...restrict(['parseFloat', 'Float32Array', 'Float64Array'], 'A game holds integers only.'),
  ],
  'no-restricted-syntax': [
    'error',
    { selector: 'Literal[raw=/^[0-9_]*\\.[0-9]|^[0-9_.]+[eE]-/]', message: 'No fractional literals.' },
    {
      selector: '[operator=/^(\\u002F|\\*\\*)=?$/]',
      message: '/ and ** give floats: use a shift, or an integer division such as fixed.divide.',
    },
    {
      selector:
        'Identifier[name="Math"]:not(MemberExpression[computed=false][property.name=/^(abs|min|max|sign|imul|clz32|trunc)$/] > .object)',
      message: 'Only the Math functions that are exact on integers.',
    },
  ],
};
