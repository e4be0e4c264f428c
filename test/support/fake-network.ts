// Real sessions on virtual time, with an in-memory signaling server and in-memory connections.
import * as assert from 'uvu/assert';
import { addressOf } from '../../signaling/protocol.ts';
import { LiveSession } from '../../src/lockstep/session/live-session.ts';
import { openRoom } from '../../src/lockstep/lobby/membership.ts';
import { gameOf } from '../../src/lockstep/lobby/state.ts';
import { games as realGames } from '../../src/sim/games.ts';
import { tally } from './tally-game.ts';

const STEP_MS = 10;
export const GAMES = [tally, ...realGames];

/** One tab. Its `view`, `match` and `send` are its session's. */
export class Device {
  session: LiveSession;
  events = [];
  /** Neither runs nor hears; what is sent to it waits. */
  frozen = false;
  /** Its socket and connections of that time go dead without a word. */
  networkId = 0;
  offline = false;
  tick: (() => void) | undefined;
  sent = { toServer: 0, reliable: [] as Uint8Array[] };

  constructor(
    readonly name: string,
    readonly secret: string,
  ) {}

  get view() {
    return this.session.view;
  }
  get match() {
    return this.session.match!;
  }
  get address() {
    return this.view.self;
  }
  get frame() {
    return this.match?.recording.log.length ?? 0;
  }
  get plays() {
    return this.match?.status().role === 'playing';
  }
  get refusals() {
    return this.events.filter(({ kind }) => kind === 'refused').map(({ reason }) => reason);
  }
  get memberNames() {
    return this.view.room?.members.map(({ name }) => name);
  }
  get seatNames() {
    return this.view.room?.seats.map(({ name }) => name);
  }
  send(intent) {
    this.session.send(intent);
  }
}

export class FakeNetwork {
  nowMs = 0;
  latencyMs = 10;
  /** Of each connection's reliable channel. */
  bytesPerMs = 1000;
  serverUp = true;
  iceServers = [];
  devices: Device[] = [];
  wires = [];
  sockets = [];
  /** Pairs of devices with no route between them. */
  blocked: (a: Device, b: Device) => boolean = () => false;
  private queue: { atMs: number; to: Device; act: () => void }[] = [];
  private count = 0;

  host(name: string, { game = 'tally', settings = undefined, ...options } = {}) {
    settings ??= game === 'tally' ? { lengthFrames: 1_000_000 } : {};
    return this.add(name, options, (host) => openRoom(gameOf(GAMES, game), settings, host));
  }

  /** Starts joining. Passing the `secret` of another device makes it a reload or a duplicate of that tab. */
  add(name: string, options = {}, open?) {
    const load = (++this.count).toString(16).padStart(8, '0');
    const device = new Device(name, options.secret ?? load.padStart(32, '0'));
    const platform = {
      WebSocket: this.socketClass(device),
      now: () => this.nowMs,
      startTicker: (tick) => ((device.tick = tick), () => (device.tick = undefined)),
    };
    const readInput = () => (this.nowMs >> 7) & 3;
    const given = { games: GAMES, name, secret: device.secret, serverUrl: 'http://server.test/', ...options };
    const openConnection = (connectionOptions, listener) =>
      this.openConnection(device, connectionOptions, listener);
    const start = {
      code: '7KQ2M9XD',
      load,
      openConnection,
      open,
      random: () => Math.imul(++this.count, 0x9e3779b1) >>> 0,
    };
    device.session = new LiveSession({ platform, readInput, countdownMs: 300, ...given }, start);
    device.session.subscribe((event) => event.kind !== 'frame' && device.events.push(event));
    this.devices.push(device);
    return device;
  }

  /** Returns once the device is in the room, or has given up. */
  join(name: string, options = {}) {
    const device = this.add(name, options);
    this.until(`${name} is in or out`, () => device.view.phase !== 'connecting', 40_000);
    return device;
  }

  /** A host and its guests, all linked and of one mind. */
  room(names: string[], options = {}) {
    const devices = [this.host(names[0], options), ...names.slice(1).map((name) => this.join(name))];
    this.settle(devices);
    return devices;
  }

  /** The same, some way into a match. */
  playing(names: string[], options = {}) {
    const devices = this.room(names, options);
    devices[0].send({ kind: 'start' });
    this.until('all play', () => devices.every(({ frame }) => frame > 10));
    return devices;
  }

  run(ms: number) {
    for (const endMs = this.nowMs + ms; this.nowMs < endMs;) {
      this.nowMs += STEP_MS;
      const due = [];
      this.queue = this.queue.filter((one) => one.atMs > this.nowMs || one.to.frozen || !due.push(one));
      for (const { act } of due) act();
      for (const device of this.devices) if (!device.frozen) device.tick?.();
    }
  }

  /** Returns how long it took. */
  until(what: string, condition: () => unknown, limitMs = 20_000) {
    const startMs = this.nowMs;
    while (!condition()) {
      assert.ok(this.nowMs - startMs < limitMs, `not within ${limitMs} ms: ${what}`);
      this.run(STEP_MS);
    }
    return this.nowMs - startMs;
  }

  /** Until these devices, and no others, are in one room and see it alike. */
  settle(devices: Device[], limitMs?: number) {
    const shown = ({ view: { room } }: Device) =>
      JSON.stringify({ ...room, members: room?.members.map((member) => ({ ...member, pingMs: 0 })) });
    const agree = () =>
      devices.every((device) =>
        device.view.room?.members.some(({ address }) => address === device.address),
      ) &&
      devices[0].view.room!.members.length === devices.length &&
      new Set(devices.map(shown)).size === 1;
    this.run(200);
    this.until(`${devices.map(({ name }) => name)} agree on the room`, agree, limitMs);
  }

  /** Until all have confirmed a further second, with equal hashes. */
  playOn(devices: Device[]) {
    const frame = Math.max(...devices.map((device) => device.frame)) + 30;
    this.until(`all pass frame ${frame}`, () => devices.every((device) => device.frame >= frame));
    assert.is(new Set(devices.map(({ match }) => match.recording.hashAt(frame))).size, 1, 'hashes differ');
  }

  /** The tab dies with no goodbye. Its system closes the socket, but its connections just go silent. */
  kill(device: Device) {
    device.frozen = true;
    for (const socket of this.sockets) if (socket.device === device) this.dropSocket(socket);
  }

  stopServer() {
    this.serverUp = false;
    for (const socket of this.sockets.splice(0)) this.later(socket.device, () => socket.onclose?.());
  }

  /** As a proxy or the server would end it. */
  dropSocket(socket) {
    if (!this.sockets.includes(socket)) return;
    this.sockets = this.sockets.filter((other) => other !== socket);
    this.later(socket.device, () => socket.onclose?.());
    for (const other of this.sockets) other.hear({ type: 'left', address: socket.address });
  }

  /** The open connections of a device. */
  wiresOf(device: Device) {
    return this.wires.filter((wire) => wire.device === device && wire.open && !wire.destroyed);
  }

  private later(to: Device, act: () => void, delayMs = 0) {
    this.queue.push({ atMs: this.nowMs + this.latencyMs + delayMs, to, act });
  }

  private socketClass(device: Device) {
    return ((network: FakeNetwork) =>
      class {
        device = device;
        networkId = device.networkId;
        constructor() {
          const reached = network.serverUp && !device.offline;
          network.later(device, () => (reached ? this.onopen() : this.onerror()));
        }
        get alive() {
          return !device.offline && this.networkId === device.networkId;
        }
        send(text) {
          device.sent.toServer++;
          if (this.alive) network.serve(this, JSON.parse(text));
        }
        hear(message) {
          if (this.alive) network.later(device, () => this.onmessage({ data: JSON.stringify(message) }));
        }
        close() {
          if (this.alive) network.dropSocket(this);
        }
      })(this);
  }

  private serve(socket, message) {
    if (!this.serverUp) return;
    if (message.type === 'ping') socket.hear({ type: 'pong' });
    if (message.type === 'signal') {
      const to = this.sockets.find(({ address }) => address === message.to);
      to?.hear({ type: 'signal', from: socket.address, data: message.data });
    }
    if (message.type !== 'hello') return;
    if (!message.create && this.sockets.length === 0)
      return socket.hear({ type: 'refused', reason: 'unknown-room' });
    const self = (socket.address = addressOf(message.secret, message.load));
    const others = this.sockets.filter(({ address }) => address !== self);
    const members = others.map(({ address }) => address);
    socket.hear({ type: 'welcome', self, members, iceServers: this.iceServers });
    for (const other of others) other.hear({ type: 'joined', address: self });
    this.sockets = [...others, socket];
  }

  private openConnection(device: Device, { initiator }, listener) {
    const routed = () =>
      [wire, wire.other].every((end) => !end.device.offline && end.networkId === end.device.networkId) &&
      !this.blocked(device, wire.other.device) &&
      !this.blocked(wire.other.device, device);
    const tell = (end, act, delayMs = 0) =>
      this.later(end.device, () => end.destroyed || act(end.listener), delayMs);
    const wire = {
      device,
      listener,
      networkId: device.networkId,
      other: undefined,
      open: false,
      destroyed: false,
      busyUntilMs: 0,
      signal: ({ type, sdp }) => {
        if (type === 'candidate') return;
        wire.other = this.wires[sdp];
        if (type === 'offer') return tell(wire, (own) => own.signal({ type: 'answer', sdp: id }));
        if (!routed()) return;
        for (const end of [wire, wire.other]) tell(end, (its) => ((end.open = true), its.opened()));
      },
      send: (channel, bytes) => {
        if (channel === 'reliable') device.sent.reliable.push(bytes);
        // Both channels wait behind what the reliable one has buffered, as they do in SCTP.
        wire.busyUntilMs = Math.max(wire.busyUntilMs, this.nowMs) + bytes.length / this.bytesPerMs;
        const delayMs = Math.floor(wire.busyUntilMs - this.nowMs);
        if (routed()) tell(wire.other, (its) => its.received(channel, bytes), delayMs);
        // A reliable channel never skips a message, so here one loss ends the connection for good.
        else if (channel === 'reliable') wire.networkId = -1;
      },
      bufferedBytes: () => Math.max(0, wire.busyUntilMs - this.nowMs) * this.bytesPerMs,
      destroy: () => {
        if (wire.open && !wire.destroyed && routed()) tell(wire.other, (its) => its.closed(false));
        wire.destroyed = true;
      },
    };
    const id = `${this.wires.push(wire) - 1}`;
    if (initiator) tell(wire, (own) => own.signal({ type: 'offer', sdp: id }));
    return wire;
  }
}
