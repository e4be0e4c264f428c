// Runs in the shell of another JavaScript engine, which has the language and `print`. It is built on its own.
import { checkReplay, type CheckResult } from '../../lockstep/replay/check.ts';
import { ReplayError } from '../../lockstep/replay/document.ts';
import { openReplay } from '../../lockstep/replay/link.ts';
import { gamesOf } from './exported-games.ts';

export type EngineAnswer = CheckResult | { refusal: string };

// A game imports the package, which makes these two as it loads. Only links between peers use them.
for (const name of ['TextEncoder', 'TextDecoder'])
  Reflect.set(globalThis, name, Reflect.get(globalThis, name) ?? class {});

export function checkText(text: string, modules: object[], syncTest: boolean): EngineAnswer {
  try {
    const games = modules.flatMap((module) => gamesOf(module, 'The module'));
    const result = checkReplay(openReplay(text, games).replay, { syncTest });
    return result.ok ? result : { ok: false, fault: { ...result.fault, error: undefined } };
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    return { refusal: error.message };
  }
}
