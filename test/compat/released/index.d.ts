/** Flat, so that one generic walk hashes, copies and compares it. Every number is an int32. */
type State = Record<string, number | Int32Array>;
type SettingValue = number | string | boolean;
/** `seats` is how many seats the match starts with; the lobby fills it in. */
type Settings = {
    seats: number;
} & Record<string, SettingValue>;
type SettingSpec = {
    label: string;
    advanced?: boolean;
} & ({
    kind: 'integer';
    default: number;
    min: number;
    max: number;
    unit?: string;
} | {
    kind: 'choice';
    default: string;
    choices: readonly string[];
} | {
    kind: 'flag';
    default: boolean;
});
type BotLevel = 'easy' | 'normal' | 'hard';
interface BotTurn {
    seat: number;
    level: BotLevel;
    /** With `frame` and `seat`, the only source of a bot's noise. */
    seed: number;
    frame: number;
}
/** Something that a step did, for effects and sound. Replays mark the kinds `death` and `round`. */
interface Cue {
    kind: string;
    seat?: number;
    cell?: number;
    value?: number;
}
type CueSink = (cue: Cue) => void;
interface Outcome {
    /** The seats that share the win; empty when no seat won. */
    winners: number[];
}
interface Game<S extends State = State, T extends Settings = Settings> {
    id: string;
    /** Raised by any change that alters a hash. Replays name the version that they need. */
    rules: number;
    /** Raised by any change to `bot`. Peers must agree on it; replays do not depend on it. */
    botVersion: number;
    /** Whether `step` accepts more inputs than `settings.seats`, as latecomers take seats. */
    joinsLate: boolean;
    settingSpecs: Record<string, SettingSpec>;
    /** Fills in defaults, or throws a RangeError whose message a player can act on. */
    checkSettings(given: Record<string, unknown>): T;
    /** The most seats that a match with these settings can hold. */
    seatLimit(settings: T): number;
    start(settings: T, seed: number): S;
    /** Advances `state` in place by one frame. `inputs` has one value from 0 to 127 for each seat. */
    step(state: S, inputs: ArrayLike<number>, settings: T, cue: CueSink): void;
    /** What each seat is ranked by, at any frame. */
    scores(state: S, settings: T): number[];
    /** Undefined until the match has ended. Called on every frame. */
    outcome(state: S, settings: T): Outcome | undefined;
    /** A computer seat's next input. Pure: it leaves `state` as it is and remembers nothing. */
    bot(state: S, settings: T, turn: BotTurn): number;
}

interface SeatHolder {
    name: string;
    /** The person who holds the seat, or for whom the computer keeps it; empty for the computer's own. */
    owner: string;
    /** Set while the computer plays the seat. */
    bot?: BotLevel;
}
/** A `seat` event whose number equals the count of seats adds one. Seats are never removed. */
type LogEvent = {
    kind: 'seat';
    seat: number;
    holder: SeatHolder;
} | {
    kind: 'pause';
} | {
    kind: 'resume';
};
/** One frame of the log. Its events apply first; it then has one input for each seat. */
interface Frame {
    inputs: ArrayLike<number>;
    events: readonly LogEvent[];
}
/** What frame 0 is made from. There are `settings.seats` holders. */
interface Setup {
    settings: Settings;
    seed: number;
    seats: readonly SeatHolder[];
}

/** A replay file, read but not yet run. */
declare class Replay$1 {
    readonly game: Game;
    readonly setup: Setup;
    readonly frames: number;
    private readonly blocks;
    private readonly hashes;
    private readonly events;
    /** The first frame of each seat. */
    private readonly firstFrames;
    private readonly unpacked;
    constructor(game: Game, setup: Setup, frames: number, events: readonly {
        frame: number;
        event: LogEvent;
    }[], blocks: readonly string[], hashes: readonly number[]);
    /** Frame 1 to `frames` of the log. Throws a ReplayError if that minute of it cannot be unpacked. */
    frameAt(frame: number): Frame;
    /** The running hash that was recorded, if the file holds one for this frame. */
    hashAt(frame: number): number | undefined;
    /** The last frame before this one that has a hash; null for frame 0. */
    hashedFrameBefore(frame: number): number | null;
    /** The first frame after this one that has a hash. */
    hashedFrameAfter(frame: number): number;
    private seatsAt;
}

/** The generator's four words, to be kept in a game's state. */
declare function seedRandom(seed: number): Int32Array;
/** A uniform integer from 0 to `bound - 1`. */
declare function randomBelow(words: Int32Array, bound: number): number;
declare function shuffle<T extends number[] | Int32Array>(words: Int32Array, items: T): T;
/** A bot's dice: a non-negative integer that depends on its arguments alone, and leaves the state be. */
declare function noise(seed: number, frame: number, seat: number, salt?: number): number;

type SettingsOf<Specs extends Record<string, SettingSpec>> = {
    -readonly [Name in keyof Specs]: Specs[Name] extends {
        choices: readonly (infer Choice)[];
    } ? Choice : Specs[Name] extends {
        kind: 'flag';
    } ? boolean : number;
};
/** Every setting in `specs`, with defaults filled in. Throws a RangeError that says what to change. */
declare function readSettings<Specs extends Record<string, SettingSpec>>(specs: Specs, given: Record<string, unknown>): SettingsOf<Specs>;

/** A match as it stands after `frame` frames of its log. */
interface Simulation {
    readonly game: Game;
    readonly settings: Settings;
    readonly seed: number;
    readonly state: State;
    frame: number;
    /** The running hash, which covers the state of every frame so far. */
    hash: number;
    /** Replaced, never changed in place. */
    seats: readonly SeatHolder[];
    paused: boolean;
    outcome: Outcome | undefined;
}

/** Frames 1 to `length`, in typed arrays: an hour of play takes a few megabytes. */
declare class Log {
    length: number;
    private inputs;
    private digests;
    private readonly events;
    append({ inputs, events }: Frame): void;
    frameAt(frame: number): Frame;
    inputAt(frame: number, seat: number): number;
    eventsAt(frame: number): readonly LogEvent[];
    /** Every frame that has events, in order. */
    eventfulFrames(): [number, readonly LogEvent[]][];
    /** Equal for two logs that are the same up to `frame`. Unlike a hash, it does not depend on the state. */
    digestAt(frame: number): number;
}
/** A simulation together with all that led to it: what a replay is saved from. */
declare class Recording {
    readonly game: Game;
    readonly setup: Setup;
    readonly log: Log;
    readonly simulation: Simulation;
    private hashes;
    constructor(game: Game, setup: Setup);
    advance(frame: Frame, cue?: CueSink): void;
    /** The running hash after `frame`, from 0 to `log.length`. */
    hashAt(frame: number): number;
}

/** A state as JSON holds it. It is only ever shown and compared, never run. */
type PlainState = Record<string, number | number[]>;
interface FieldDifference {
    /** `score` or `cells[17]`. */
    field: string;
    /** Undefined on the side that lacks the field or the index. */
    a: number | undefined;
    b: number | undefined;
}

/** One page load: `PERSON.LOAD`. The server derives PERSON from the tab's secret, so a reload keeps it. */
type Address = string;
/** What every peer needs to begin the same match. */
interface MatchPlan {
    /** A random uint32 that tells this match's packets from another's. */
    id: number;
    setup: Setup;
    /** The playing peers at frame 0, leader first. A founder may hold no seat. */
    founders: {
        address: Address;
        seats: number[];
    }[];
}
interface DesyncSide {
    peer: Address;
    hash: number;
    /** Null if the frame was too old for the peer to have kept its state. */
    state: PlainState | null;
}
interface Desync {
    /** The first frame whose hashes differ. */
    frame: number;
    /** This peer, then the other. */
    sides: [DesyncSide, DesyncSide];
}
type MatchEvent = 
/** A frame was confirmed and is due on screen. Frames that are only caught up on give no event. */
{
    kind: 'frame';
    frame: number;
    hash: number;
    cues: readonly Cue[];
} | {
    kind: 'desync';
    desync: Desync;
}
/** From now on the match ignores this peer; its link can be closed. */
 | {
    kind: 'abuse';
    peer: Address;
}
/** A recovery path ran. The simulator counts these, and the page announces a few. */
 | {
    kind: 'recovery';
    path: RecoveryPath;
};
declare const RECOVERY_PATHS: readonly ["forwarded", "dropped-closed", "dropped-silent", "dropped-slow", "dropped-removed", "leader-replaced", "round-restarted", "decision-passed-on", "tail-filled", "joined-late", "seat-regained", "duplicate-seated", "woke-up", "merged", "started-over", "revived", "desync-repaired", "desync-ousted"];
type RecoveryPath = (typeof RECOVERY_PATHS)[number];
interface PeerStatus {
    address: Address;
    seats: number[];
    /** Round trip; undefined until measured. */
    pingMs: number | undefined;
    lossPercent: number;
    forwarded: boolean;
}
interface MatchStatus {
    /** `joining` has caught up and waits for its seat. */
    role: 'playing' | 'catching-up' | 'joining' | 'watching';
    /** From 0 to 1 while catching up. */
    progress: number;
    /** Why a peer is not playing or watching as it wants to. */
    problem: 'no-source' | 'no-route' | 'diverged' | undefined;
    countdownMs: number;
    leader: Address | undefined;
    /** This peer's seats, in the order of `readInput`. */
    seats: number[];
    /** The other playing peers. */
    peers: PeerStatus[];
    /** Whose input has held the match up for long enough to say so. */
    waitingFor: Address[];
    delayMs: number;
    /** Frames confirmed over half a frame late. */
    stalls: number;
    desyncs: number;
}
/** What a screen reads of a match. */
interface MatchView {
    readonly plan: MatchPlan;
    /** Replaced after a repair, and when a peer runs the log again from the seed. */
    readonly recording: Recording;
    /** It can turn false again, for a peer whose part of a split match had ended. */
    readonly ended: boolean;
    status(): MatchStatus;
    /** This peer's inputs that are sent but not confirmed: for each frame, one for each of its seats. */
    pendingInputs(): number[][];
    /** How far the last tick was from the confirmed frame toward the next, from 0 to 1. */
    frameFraction(): number;
}

/** What differs between a browser and Node. */
interface Platform {
    /** The browser's own, or that of `ws`. */
    WebSocket: new (url: string) => WebSocket;
    /** Left out in a browser; `@roamhq/wrtc` in Node. */
    wrtc?: {
        RTCPeerConnection: typeof RTCPeerConnection;
    };
    /** In milliseconds; it never runs backward. */
    now(): number;
    /** Calls `tick` about every 4 ms, in a hidden tab too, until the returned function is called. */
    startTicker(tick: () => void): () => void;
}
interface ServerOptions {
    /** The HTTP or HTTPS address under which the server answers at `signal/CODE`, such as the page's own. */
    serverUrl: string;
    platform: Platform;
}
interface SessionOptions extends ServerOptions {
    games: readonly Game[];
    /** When it is empty, the room gives a name such as "Player 2". */
    name: string;
    /** From `makeSecret`. Whoever comes back with the same one gets their seats back. */
    secret: string;
    /** The next input of this peer's nth seat. Called once for each seat and frame. */
    readInput: (localSeat: number) => number;
    /** Come in without a seat. */
    watch?: boolean;
    /** The wait before a match's first frame; 3,000 by default. */
    countdownMs?: number;
}
interface HostOptions extends SessionOptions {
    /** The id of one of `games`. */
    game: string;
    /** Whatever is left out takes its default. */
    settings?: Record<string, unknown>;
    /** The code of the room, for a host that opens it anew after a reload; random by default. */
    code?: string;
}

interface ChatLine {
    id: number;
    name: string;
    text: string;
}

declare const PROBLEMS: {
    readonly unreachable: "The server cannot be reached: check your connection and try again, or play on this device.";
    readonly 'no-answer': "Nobody in that room answered: ask them to check their connection, then try again.";
    readonly 'no-webrtc': "This browser cannot link to other players: turn WebRTC on, or use another browser.";
    readonly locked: "That room is locked: ask the host to unlock it.";
    readonly removed: "The host removed you from that room: start a game of your own, or join another.";
    readonly 'self-outdated': "Your version of the game is older than the room’s: reload the page or update, then join again.";
    readonly 'room-outdated': "That room runs an older version of the game: ask its players to reload or update.";
    readonly 'bad-code': "That is not a join code: it has eight letters and digits, like 7KQ2-M9XD.";
    readonly 'unknown-room': "No room is open with that code: check the code, or ask the host for a new invite.";
    readonly 'room-full': "That room is full: try again when someone has left.";
    readonly 'too-many-sockets': "Too many players are connected from your network: close some tabs and try again.";
    readonly 'too-many-codes': "Too many codes have been tried from your network: wait a minute and try again.";
    readonly 'too-fast': "This page sent the server too many messages: reload it.";
    readonly 'too-large': "This page sent the server a message that is too large: reload it.";
    readonly 'bad-message': "The server did not understand this page: reload it.";
    readonly 'no-hello': "The connection to the server was too slow to start: try again.";
    readonly 'page-outdated': "This page is older than the server: reload it.";
    readonly 'server-outdated': "The server is older than this page: ask whoever runs it to update it.";
    readonly replaced: "A newer connection from this page has taken over: carry on there.";
};
type Failure = keyof typeof PROBLEMS | 'no-route';

interface MemberView {
    address: Address;
    name: string;
    ready: boolean;
    /** Round trip; undefined for this peer, and until measured. */
    pingMs: number | undefined;
}
interface SeatView {
    /** Stable while the seat exists, across rematches too. */
    id: number;
    name: string;
    /** Undefined for a computer seat. */
    member: Address | undefined;
    bot: BotLevel | undefined;
    wins: number;
}

interface RoomView {
    game: Game;
    /** All of the game's settings except `seats`. */
    settings: Record<string, SettingValue>;
    leader: Address;
    members: MemberView[];
    /** The seats of the next match, in order. Computers fill up to the fewest that the game takes. */
    seats: SeatView[];
    seatLimit: number;
    locked: boolean;
    chat: ChatLine[];
}
/** Everything that a page or a headless player shows. Replaced, never changed in place. */
interface SessionView {
    /** `closed` is final, and `problem` says why. */
    phase: 'connecting' | 'lobby' | 'playing' | 'over' | 'closed';
    self: Address;
    /** Eight characters, without the hyphen. */
    code: string;
    /** Play goes on while this is `offline`, but nobody new can join. */
    signaling: 'connecting' | 'online' | 'offline';
    /** Undefined while connecting. */
    room: RoomView | undefined;
    /** One plain sentence: the cause and the next step. It can come and go while the session lasts. */
    problem: string | undefined;
    /** What closed the session, unless `close` did. */
    failure: Failure | undefined;
    /** Where other devices reach the server, if this one runs it. */
    lanOrigin: string | undefined;
}
type Intent = {
    kind: 'rename';
    name: string;
} | {
    kind: 'ready';
    ready: boolean;
} | {
    kind: 'chat';
    text: string;
}
/** Another player at this device; with `bot`, a computer seat, which only the leader may add. */
 | {
    kind: 'add-seat';
    name?: string;
    bot?: BotLevel;
} | {
    kind: 'change-seat';
    id: number;
    name?: string;
    bot?: BotLevel;
} | {
    kind: 'remove-seat';
    id: number;
} | {
    kind: 'choose-game';
    game: string;
    settings?: Record<string, unknown>;
} | {
    kind: 'change-settings';
    settings: Record<string, unknown>;
}
/** From the lobby, or from the result as a rematch. */
 | {
    kind: 'start';
} | {
    kind: 'back-to-lobby';
} | {
    kind: 'pause';
    paused: boolean;
} | {
    kind: 'remove-member';
    address: Address;
} | {
    kind: 'lock';
    locked: boolean;
};
type SessionEvent = {
    kind: 'view';
    view: SessionView;
}
/** An intent was turned down; `reason` is one plain sentence. */
 | {
    kind: 'refused';
    reason: string;
} | MatchEvent;
interface Session {
    readonly view: SessionView;
    /** Set in the phases `playing` and `over`. */
    readonly match: MatchView | undefined;
    send(intent: Intent): void;
    /** Returns the function that unsubscribes. */
    subscribe(listener: (event: SessionEvent) => void): () => void;
    /** Starts a match on this device alone, from the end of `recording`, in `seat` against the computer. */
    playFrom(recording: Recording, seat: number): void;
    /** A match with no remote peer pauses when the page is hidden, until it is resumed or someone joins. */
    setHidden(hidden: boolean): void;
    /** Says goodbye, so that the computer takes this peer's seats at once. */
    close(): void;
}

/** A new secret, for a tab to keep across reloads. */
declare function makeSecret(): string;
/** Opens a room, already in the phase `lobby`. Throws a RangeError for an unknown game or bad settings. */
declare function hostSession(options: HostOptions): Session;
/**
 * `typed` is a code or an invite link. What goes wrong ends in the phase `closed`, with a `problem`;
 * for a mistyped code, the session comes back in that phase.
 */
declare function joinSession(typed: string, options: SessionOptions): Session;

/** Why a replay does not play as it was recorded. */
interface Fault {
    /** A hash differs, the game gives two results for one frame, or it throws. */
    kind: 'mismatch' | 'unrepeatable' | 'thrown';
    message: string;
    /** The last frame whose recorded hash held; null if none did. */
    lastGoodFrame: number | null;
    firstBadFrame: number;
    expectedHash?: string;
    actualHash?: string;
    /** The state field at fault, where one is known. */
    field?: string;
    /** For an unrepeatable frame, every field that differs: `a` from the first run, `b` from the second. */
    differences?: FieldDifference[];
}

interface CheckOptions {
    /** Also repeat every frame from a copy of the state before it, to expose what a game keeps elsewhere. */
    syncTest?: boolean;
    /** Called every few hundred frames. */
    onProgress?: (frame: number) => void;
}
type CheckResult = 
/** `outcome` is undefined for a match that was saved before its end. */
{
    ok: true;
    hash: string;
    outcome: Outcome | undefined;
} | {
    ok: false;
    fault: Fault;
};
/** Runs a replay from its seed and stops at the first fault. Throws a ReplayError if its log is damaged. */
declare function checkReplay(replay: Replay$1, { syncTest, onProgress }?: CheckOptions): CheckResult;

/** A file that cannot be used. The message is one sentence: the cause and the next step. */
declare class ReplayError extends Error {
}

/** The text of a replay file. The match need not have ended. */
declare function makeReplay(recording: Recording): string;
/** Throws a ReplayError for a file that cannot be played. Whether its hashes hold is for `checkReplay`. */
declare function parseReplay(text: string, games: readonly Game[]): Replay$1;

declare function makeDesyncReport(recording: Recording, { frame, sides }: Desync): string;

interface NetworkSimulationOptions {
    game: Game;
    /** The simulator chooses `seats`. */
    settings?: Record<string, unknown>;
    seed: number;
}
interface NetworkSimulationResult {
    /** What went wrong; undefined if every invariant held and the match settled. */
    failure: string | undefined;
    peers: number;
    spectators: number;
    /** Faults and recoveries, counted by name. */
    counts: Record<string, number>;
}
/** Plays one match through a storm of faults that the seed alone decides. */
declare function simulateNetwork(options: NetworkSimulationOptions): NetworkSimulationResult;

type Replay = Replay$1;

export { ReplayError, checkReplay, hostSession, joinSession, makeDesyncReport, makeReplay, makeSecret, noise, parseReplay, randomBelow, readSettings, seedRandom, shuffle, simulateNetwork };
export type { BotLevel, BotTurn, CheckOptions, CheckResult, Cue, CueSink, Game, HostOptions, Intent, MatchView, NetworkSimulationOptions, NetworkSimulationResult, Outcome, Platform, Replay, Session, SessionEvent, SessionOptions, SessionView, SettingSpec, SettingValue, Settings, SettingsOf, State };
