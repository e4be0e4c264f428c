import { INPUT_BITS, MAX_INPUT, MAX_SEATS_PER_PEER } from '../limits.ts';

// An entry is one frame of one peer's stream: an input for each of its seats, and a command above them.

const COMMAND_SHIFT = INPUT_BITS * MAX_SEATS_PER_PEER;
const COMMANDS = [undefined, 'pause', 'resume'] as const;

export type Command = (typeof COMMANDS)[number];

export const MAX_ENTRY = COMMANDS.length * 2 ** COMMAND_SHIFT - 1;

export function makeEntry(inputs: readonly number[], command: Command): number {
  let entry = COMMANDS.indexOf(command) << COMMAND_SHIFT;
  for (let i = 0; i < inputs.length; i++) entry |= (inputs[i] & MAX_INPUT) << (INPUT_BITS * i);
  return entry;
}

export function inputOf(entry: number, localSeat: number): number {
  return (entry >> (INPUT_BITS * localSeat)) & MAX_INPUT;
}

export function commandOf(entry: number): Command {
  return COMMANDS[entry >> COMMAND_SHIFT];
}
