import { builtInGames } from './games/index.ts';
import { mountArcade } from './mount.ts';

void mountArcade({ games: builtInGames });
