import { builtInGames } from './games/index.ts';
import { mountArcade } from './mount.ts';

mountArcade({ games: builtInGames });
