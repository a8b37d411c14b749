// The module's replies, as game/view.cpp and game/exports.cpp write them.
// Metres and seconds; X is right, Y forward and Z up.
export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
export type Place = [position: Vec3, rotation: [number, number, number, number]];
export type Path = "hitscan" | "projectile" | "arc" | "laser" | "homing" | "spray";

export type Kit = "player" | "bot" | "turret";
export type PropKind = "bullseye" | "drone" | "dummy" | "barrel";
export type Hitbox = [from: Vec3, to: Vec3, radius: number, zone: number];

export interface Block {
  id: number;
  look:
    | "ground"
    | "concrete"
    | "deck"
    | "cover"
    | "container"
    | "post"
    | "pattern_wall"
    | "terminal"
    | "supplies"
    | "wall"
    | "hazard"
    | "platform"
    | "door";
  /** It rises along its own +Y. */
  wedge: boolean;
  center: Vec3;
  halfSize: Vec3;
  yaw: number;
}

export interface PropShape {
  health: number;
  hitboxes: Hitbox[];
  zones: { name: string; armour: number }[];
}

export interface Level {
  /** Of its file; empty for the firing range, which alone has blocks. */
  name: string;
  blocks: Block[];
  start: Vec3;
  stations: string[];
  propKinds: Record<PropKind, PropShape>;
  fullHealth: Record<Kit, number>;
  respawnDelay: number;
  joints: string[];
  tickRate: number;
  mostMarks: number;
}

export interface Weapon {
  name: string;
  path: Path;
  label: string;
  spareUnit: "round" | "magazine" | "backpack_load" | "heat_sink";
  hasRates: boolean;
  hasScope: boolean;
  pellets: number;
  handling: number;
  muzzle: Vec3;
  charged: boolean;
  chargeMinimum: number;
  chargeOrdinary: number;
  chargeUpper: number;
}

export interface Figure {
  id: number;
  kit: Kit;
  feet: Vec3;
  /** None for the turret. */
  joints: Place[];
  gun: Place;
  muzzle: Vec3;
  health: number;
  errand?: "roam" | "attack" | "retreat" | "hide";
  deadFor?: number;
}

export interface Prop {
  id: number;
  kind: PropKind;
  position: Vec3;
  health: number;
}

export type Effect = [
  kind: "flash" | "tracer" | "impact" | "exhaust" | "wake" | "dust" | "blast",
  path: Path,
  age: number,
  position: Vec3,
  vector: Vec3,
  entity: number,
  serial: number,
];

export type Mark = [path: Path, position: Vec3, normal: Vec3, onPatternWall: boolean];

export interface Frame {
  tick: number;
  time: number;
  hash: string;
  /** The ticks that can be rewound to. */
  oldest: number;
  newest: number;
  recordingStart: number;
  camera: {
    place: Place;
    fov: number;
    /** Of the figure: 0 is opaque and 1 is gone. */
    fade: number;
    /** How far the view is through the scope, from 0 to 1. */
    scope: number;
    yaw: number;
    pitch: number;
    leftShoulder: boolean;
  };
  body: {
    speed: number;
    grounded: boolean;
    stance: "stand" | "crouch" | "prone";
    dive: "none" | "diving" | "landing";
    move: "none" | "slide" | "vault" | "step" | "mantle";
    stamina: number;
    exhausted: boolean;
  };
  figures: [own: Figure, ...others: Figure[]];
  /** What a weapon does not have, or has without end, is left out. */
  weapon: {
    slot: number;
    mode: string;
    rpm: number;
    safe: boolean;
    rounds?: number;
    capacity?: number;
    spares?: number;
    reloading: boolean;
    reloadLeft: number;
    charge: number;
    /** This and the next are from 0 to 1. */
    heat?: number;
    warmup?: number;
    overheated: boolean;
    beamEnd?: Vec3;
    lock?: { target: number; progress: number; locked: boolean };
  };
  /** In interface units: 1080 to the screen's height, from its centre, with y up. */
  reticle: {
    center: boolean;
    follow?: Vec2;
    ticks: [position: Vec2, degrees: number][];
    assist: number;
  };
  aim: { ready: boolean; looked: Vec3; target: Vec3; shot?: [Vec3, Vec3]; trajectory?: Vec3[] };
  score: {
    shots: number;
    /** Those of the shots that met a target. */
    hits: number;
    damage: number;
    kills: number;
    deaths: number;
    lastHit?: { age: number; path: Path; distance: number; damageShare: number };
    refusal?: { age: number; reason: string };
    /** Its bearing is to the right of the view, in radians. */
    wound?: { age: number; bearing: number };
  };
  prompt: {
    thing: Block["look"];
    status: "idle" | "highlighted" | "interacting" | "succeeded" | "failed";
    step: number;
    steps: number;
    progress: number;
    text: string;
    automatic: boolean;
    awaitsNewPress: boolean;
  };
  props: Prop[];
  movers: [id: number, place: Place][];
  effects: Effect[];
  arcs: { brightness: number; points: Vec3[] }[];
  numbers: {
    tick: number;
    age: number;
    victim: number;
    position: Vec3;
    amount: number;
    zone: string;
  }[];
  projectiles: Vec3[];
  missiles: Place[];
  flames: [position: Vec3, velocity: Vec3, shareOfLife: number][];
  markCount: number;
  /** While it stays the same, marks are only added at the end. */
  markEdition: string;
  /** The counts are since its settings last changed; the rates are bytes in the last second. */
  network?: {
    corrections: number;
    hitsSeen: number;
    hitsServed: number;
    up: number;
    down: number;
    rewind: number;
  };
}

export type Series = "lag" | "climbX" | "climbY" | "driftX" | "driftY";
export type Plots = Record<Series, number[]> & { length: number };

export interface Field {
  path: string;
  kind: "real" | "integer" | "choice";
  value: string;
  unit: string;
  options: string[];
  evidence: "R" | "D" | "P" | "O" | "M" | "C" | "table" | "tuned";
  low?: number;
  high?: number;
}

export interface Tables {
  files: string[];
  names: string[];
  warnings: string[];
  badRows: string[];
  /** Tables without which a weapon's firing path is only a guess. */
  lacking: string[];
}

/** In the order of their arguments. */
export const tableKinds = [
  "weapons",
  "missiles",
  "arcs",
  "ammunition",
  "damage",
  "explosions",
  "charges",
] as const;
export type TableKind = (typeof tableKinds)[number];

/** In the order of their bits. The last two are presses; the others are held. */
export const buttons = [
  "aim",
  "fire",
  "sprint",
  "jump",
  "dive",
  "reload",
  "interact",
  "shoulder",
  "mode",
  "rate",
  "scope",
  "assist",
  "crouch",
  "prone",
] as const;
export type Button = (typeof buttons)[number];

export interface Input {
  /** Radians turned in this frame: right, up. */
  look: Vec2;
  move: Vec2;
  buttons: ReadonlySet<Button>;
}
