// Prints the SVG of input delay against latency for docs/performance.md.
import { DELAYS_MS, runGrid } from './grid.ts';

const LINES = [
  ['fixedDelay', 'best fixed delay', '#FFCC55'],
  ['ours', 'Lockstep Arcade', '#99FFBB'],
  ['rollback', 'netplayjs, rollback', '#EE7755'],
] as const;

const x = (delayMs: number) => 60 + (delayMs / 160) * 400;
const y = (delayMs: number) => Math.round(280 - delayMs * 0.7);
const text = (atX: number, atY: number, words: string, more = '') =>
  `<text x="${atX}" y="${atY}" ${more}>${words}</text>`;

const results = runGrid([4], [{ loss: 0.02 }]);

function line([library, label, colour]: (typeof LINES)[number]): string {
  const points = results.map((result) => [x(result.scenario.conditions.delayMs), y(result[library].delayMs)]);
  const dots = points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3.5" fill="${colour}"/>`);
  const guessed = `${results.at(-1)![library].guessedPercent.toFixed(0)}% of frames guessed`;
  const endY = points.at(-1)![1];
  return [
    `<polyline points="${points.join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>`,
    ...dots,
    text(470, endY - 3, label, `fill="${colour}"`),
    text(470, endY + 11, guessed, `fill="${colour}" font-size="11"`),
  ].join('');
}

const parts = [
  '<rect width="640" height="340" fill="#0B0E14"/>',
  text(60, 26, 'Input delay of four peers at 2% loss', 'font-weight="bold"'),
  ...[0, 100, 200, 300].flatMap((delayMs) => [
    `<path d="M60 ${y(delayMs)}H460" stroke="#3A4150"/>`,
    text(52, y(delayMs) + 4, `${delayMs} ms`, 'text-anchor="end"'),
  ]),
  ...DELAYS_MS.map((delayMs) => text(x(delayMs), 304, `${delayMs}`, 'text-anchor="middle"')),
  text(260, 326, 'one-way latency in ms', 'text-anchor="middle"'),
  ...LINES.map(line),
];
console.log(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 340" width="640" font-family="sans-serif" font-size="13" fill="#E8ECF2">\n${parts.join('\n')}\n</svg>`,
);
