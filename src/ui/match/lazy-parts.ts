// What a match can begin without. It is fetched during the countdown, while the server is still there.
import '../evening/evening.ts';
import '../home/home.ts';
import '../scores/scores.ts';
import './highlights.ts';
import './network-panel.ts';

export { makeReplay } from '../../lockstep/replay/file.ts';
export { loadDaily } from '../daily/load.ts';
export { listenToGamepads } from '../input/gamepads.ts';
export { autosave } from './autosave.ts';
export { saveDesyncReport, saveReplay } from './files.ts';
