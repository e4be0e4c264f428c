import { MAX_PLAYING_PEERS } from '../limits.ts';
import { personOf } from '../peer-id.ts';
import { parsePacket } from '../match/wire.ts';
import type { Peer } from './peer.ts';
import { ENDS_EARLY } from './probe-game.ts';
import type { World } from './world.ts';

/** Does one thing to the world, and returns what undoes it, if it lasts. False means that it could not. */
type Fault = (world: World, victim: Peer) => (() => void) | boolean;

const seated = (world: World): Peer[] => world.living.filter((peer) => peer.options.names.length > 0);
const others = (world: World, victim: Peer): Peer[] => world.living.filter((peer) => peer !== victim);

/** A match cannot outlive every copy of its log, so one other player is always spared. */
function mayGo(world: World, victim: Peer): boolean {
  return others(world, victim).some((peer) => peer.player && peer.player.group.own.stream.seats.length > 0);
}

/** Its last packets reach only some of the others. */
function crash(world: World, victim: Peer): boolean {
  if (!victim.isAlive || !mayGo(world, victim)) return false;
  const mend = world.cut(
    [victim],
    world.living.filter(() => world.dice.chance(0.5)),
  );
  world.timeline.after(world.dice.between(0, 120), () => {
    if (mayGo(world, victim)) victim.isAlive = false;
    mend();
  });
  return true;
}

function closeTab(world: World, victim: Peer): boolean {
  if (!mayGo(world, victim)) return false;
  world.closeTab(victim);
  return true;
}

function loadAgain(world: World, victim: Peer): boolean {
  if (seated(world).length >= MAX_PLAYING_PEERS) return false;
  world.addPeer(personOf(victim.address), victim.options.names.length);
  return true;
}

/** Whichever peer next sends this kind of message dies while it does, so that only some receive it. */
function crashWhileSending(kind: 'propose' | 'answer' | 'decision'): Fault {
  return (world, victim) => {
    const trapped = seated(world);
    const disarm = (): void => trapped.forEach((peer) => (peer.intercept = undefined));
    for (const peer of trapped) {
      peer.intercept = ({ channel, bytes }) => {
        const packet = channel === 'reliable' ? parsePacket(bytes) : undefined;
        if (packet?.kind !== 'member' || packet.message.kind !== kind || !mayGo(world, peer)) return true;
        disarm();
        world.count(`crash-while-sending-${kind}`);
        peer.isAlive = false;
        peer.intercept = () => world.dice.chance(0.5);
        return world.dice.chance(0.5);
      };
    }
    // Something has to start a round.
    if (seated(world).length < 3 || world.dice.chance(0.3)) FAULTS['late-join'](world, victim);
    else closeTab(world, seated(world).at(-1)!);
    return disarm;
  };
}

export const FAULTS: Record<string, Fault> = {
  crash,
  'close-tab': closeTab,
  'crash-in-proposal': crashWhileSending('propose'),
  'crash-in-answer': crashWhileSending('answer'),
  'crash-in-decision': crashWhileSending('decision'),
  reload: (world, victim) =>
    (world.dice.chance(0.5) ? crash : closeTab)(world, victim) && loadAgain(world, victim),
  'duplicate-tab': loadAgain,
  'late-join': (world) =>
    seated(world).length < MAX_PLAYING_PEERS && Boolean(world.addPeer(undefined, world.dice.integer(1, 2))),
  'cut-off': (world, victim) => world.split([victim], world.living),
  'one-way-partition': (world, victim) =>
    world.dice.chance(0.5) ? world.cut([victim], world.living) : world.cut(world.living, [victim]),
  'full-partition': (world) => {
    const part = world.living.filter(() => world.dice.chance(0.5));
    return world.split(
      part,
      world.living.filter((peer) => !part.includes(peer)),
    );
  },
  'pair-cut': (world, victim) => {
    const cutOff = seated(world).filter(() => world.dice.chance(0.4));
    return world.dice.chance(0.7) ? world.split([victim], cutOff) : world.cut([victim], cutOff);
  },
  'network-change': (world, victim) => {
    for (const peer of others(world, victim)) world.mesh.close(world.mesh.pair(victim, peer));
    return true;
  },
  'bad-weather': (world, victim) => {
    const { dice } = world;
    const storm = {
      delayMs: dice.between(50, 500),
      jitterMs: dice.between(0, 150),
      loss: dice.between(0, 0.4),
    };
    const paths = seated(world).flatMap((peer) =>
      peer === victim ? [] : world.mesh.pair(victim, peer).paths,
    );
    for (const path of paths) path.weather = { ...storm, burstMs: dice.pick([undefined, 300]) };
    return () => paths.forEach((path) => (path.weather = world.weatherBetween(victim, victim)));
  },
  freeze: (world, victim) => {
    victim.freeze(world.dice.pick([300, 1500, 3100, 7000]) * world.dice.between(0.9, 1.1));
    return true;
  },
  'too-slow': (world, victim) => {
    let isSlow = true;
    const stutter = (): void => {
      if (!isSlow) return;
      victim.freeze(900);
      world.timeline.after(940, stutter);
    };
    stutter();
    return () => (isSlow = false);
  },
  'hidden-tab': (_, victim) => {
    victim.isThrottled = true;
    return () => (victim.isThrottled = false);
  },
  'passing-corruption': (world, victim) => {
    // After the last frame there is no hash left to differ.
    if (victim.match.ended) return false;
    world.corrupt(victim, world.dice.chance(0.2) ? ENDS_EARLY : world.dice.integer(1, 1000));
    return true;
  },
  'lasting-corruption': (world, victim) => {
    world.wasCorrupted = true;
    victim.lastingFault = world.dice.integer(1, 1000);
    return () => (victim.lastingFault = 0);
  },
  pause: (world) => {
    for (const peer of world.living) world.setPaused(peer, true);
    return () => world.living.forEach((peer) => world.setPaused(peer, false));
  },
  removal: (world, victim) => {
    const leader = world.living.find((peer) => peer !== victim && peer.player?.group.leads);
    if (!leader || !mayGo(world, victim)) return false;
    leader.act(() => leader.match.remove(victim.address));
    victim.isAlive = false;
    return true;
  },
};
