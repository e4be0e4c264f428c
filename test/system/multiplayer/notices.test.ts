import { spawnSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI, hostGame, joinByCode, until, withArcade } from '../../browser/harness.ts';
import { audit, button, MATCH, PHONE, play, savedPath } from '../../browser/players-view.ts';

/** Notes all that a match's live regions say, as it may be gone again before a busy test looks. */
function listen() {
  const match = document.querySelector('lockstep-arcade').shadowRoot.querySelector('arcade-match');
  window.heard = '';
  for (const region of [document.querySelector('#notices'), match.shadowRoot.querySelector('.banners')]) {
    const observer = new MutationObserver(() => (window.heard += region.textContent));
    observer.observe(region, { subtree: true, childList: true, characterData: true });
  }
}

test('a match says who dropped and who is back, and offers a desync report', () =>
  withArcade(async ({ open }) => {
    const [host, guest] = [await open({ ...PHONE, pace: 1 }), await open({ ...PHONE, pace: 1 })];
    await joinByCode(guest, await hostGame(host, 'Chroma Snake'));
    await play(host, guest);

    await guest.evaluate(`${MATCH}.recording.simulation.state.wildPeak += 1000`);
    const report = await savedPath(guest, 'Save report');
    assert.match(`${spawnSync(process.execPath, [CLI, 'diff', report]).stdout}`, 'wildPeak');
    await audit(guest, 'a desync notice');
    await button(guest, 'Dismiss').click();
    await button(guest, 'Save report').waitFor({ state: 'detached' });

    await until('both play', () => host.evaluate(`!${MATCH}.recording.simulation.seats[1].bot`));
    await host.evaluate(listen);
    const hears = (words) => until(`"${words}" is said`, () => host.evaluate(`heard.includes('${words}')`));
    const devtools = await guest.context().newCDPSession(guest);
    await devtools.send('Debugger.enable');
    await devtools.send('Debugger.pause');
    await hears('The computer plays for Player 2');
    await devtools.send('Debugger.resume');
    await hears('Player 2 is back');
  }));

test.run();
