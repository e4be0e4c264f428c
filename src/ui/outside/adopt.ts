import { html } from 'lit';
import { newestGames } from '../../lockstep/catalog.ts';
import { inputBitsOf } from '../../lockstep/input.ts';
import type { GameRenderer } from '../board/game-renderer.ts';
import type { CatalogEntry } from '../catalog.ts';
import pageStyles from '../static/page.css';
import './analog-controls.ts';
import type { ArcadeGame } from './arcade-game.ts';
import { markOfSeat, ScenePainter } from './scene-painter.ts';

const METHODS = [
  'checkSettings',
  'seatLimit',
  'start',
  'step',
  'scores',
  'outcome',
  'bot',
  'size',
  'paint',
  'input',
] as const;

/** A game in plain JavaScript has had no compiler to say what it lacks. */
function demandComplete(game: ArcadeGame): void {
  const lacking: string[] = METHODS.filter((name) => typeof game[name] !== 'function');
  if (!game.title) lacking.push('title');
  if (!Array.isArray(game.howToPlay)) lacking.push('howToPlay (a list of paragraphs)');
  if (lacking.length > 0) throw new TypeError(`The game "${game.id}" needs ${lacking.join(', ')}.`);
  inputBitsOf(game);
}

function rendererFor({ title, howToPlay }: ArcadeGame): GameRenderer {
  return {
    title,
    tagline: howToPlay[0] ?? '',
    howToPlay,
    demoSettings: {},
    seatMark: markOfSeat,
    legend: (_, seat) => (seat === undefined ? [] : [{ label: 'Your colour', mark: markOfSeat(seat) }]),
    standing: ({ game, state, settings }, seat) => ({
      mark: markOfSeat(seat),
      out: false,
      figures: [{ label: 'Score', value: game.scores(state, settings)[seat] }],
    }),
    status: ({ game, state, settings }) => ({ text: (game as ArcadeGame).status?.(state, settings) ?? '' }),
    controls: (inputs, source) =>
      html`<arcade-analog-controls .inputs=${inputs} .source=${source}></arcade-analog-controls>`,
  };
}

/** Adds what our own index.html holds, so that an author's needs only a script. */
function furnishDocument(title: string): void {
  const styles = new CSSStyleSheet();
  styles.replaceSync(pageStyles);
  document.adoptedStyleSheets = [styles, ...document.adoptedStyleSheets];
  document.title ||= title;
  const make = (tag: string, properties: object): HTMLElement =>
    Object.assign(document.createElement(tag), properties);
  if (!document.querySelector('meta[name=viewport]'))
    document.head.append(make('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }));
  if (!document.querySelector('lockstep-arcade')) document.body.append(make('lockstep-arcade', {}));
  document.body.append(make('div', { id: 'notices', role: 'status', ariaAtomic: 'false' }));
}

/** Readies an author's page for these games, and gives their entries for the catalog. */
export function adopt(games: readonly ArcadeGame[]): CatalogEntry[] {
  games.forEach(demandComplete);
  const newest = newestGames(games) as ArcadeGame[];
  furnishDocument(newest.length === 1 ? newest[0].title : 'Lockstep Arcade');
  return newest.map((game) => ({
    versions: games.filter(({ id }) => id === game.id),
    renderer: rendererFor(game),
    makePainter: (canvas) => new ScenePainter(canvas),
  }));
}
