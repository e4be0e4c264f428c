// Prints the SVG of game speed against latency for docs/performance.md.
import { DELAYS_MS, runGrid } from './grid.ts';

const x = (delayMs: number) => 60 + (delayMs / 160) * 420;
const y = (percent: number) => (290 - percent * 2.4).toFixed(1);
const text = (atX: number, atY: number | string, words: string, more = '') =>
  `<text x="${atX}" y="${atY}" ${more}>${words}</text>`;

const results = runGrid([4], [{ loss: 0 }, { loss: 0.05 }]);

function line(library: 'ours' | 'netplayjs', loss: number, colour: string): string {
  const points = results
    .filter(({ cell }) => cell.weather.loss === loss)
    .map((result) => [x(result.cell.weather.delayMs), y(result[library].speedPercent)]);
  const dashes = loss > 0 ? 'stroke-dasharray="6 5"' : '';
  const dots = points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3.5" fill="${colour}"/>`);
  return `<polyline points="${points.join(' ')}" fill="none" stroke="${colour}" stroke-width="2" ${dashes}/>${dots.join('')}`;
}

const parts = [
  '<rect width="640" height="340" fill="#0B0E14"/>',
  text(60, 26, 'Game speed of four peers, as a share of 30 frames a second', 'font-weight="bold"'),
  ...[0, 25, 50, 75, 100].flatMap((percent) => [
    `<path d="M60 ${y(percent)}H480" stroke="#3A4150"/>`,
    text(52, y(percent - 2), `${percent}%`, 'text-anchor="end"'),
  ]),
  ...DELAYS_MS.map((delayMs) => text(x(delayMs), 308, `${delayMs}`, 'text-anchor="middle"')),
  text(270, 328, 'one-way latency in ms', 'text-anchor="middle"'),
  ...[0, 0.05].flatMap((loss) => [line('ours', loss, '#99FFBB'), line('netplayjs', loss, '#EE4422')]),
  text(490, y(98), 'Lockstep Arcade', 'fill="#99FFBB"'),
  text(490, y(14), 'netplayjs 0.4.1', 'fill="#EE4422"'),
  text(490, y(58), 'solid: no loss'),
  text(490, y(50), 'dashed: 5% loss'),
];
console.log(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 340" width="640" font-family="sans-serif" font-size="13" fill="#E8ECF2">\n${parts.join('\n')}\n</svg>`,
);
