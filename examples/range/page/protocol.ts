// The module's replies, as game/view.cpp and game/exports.cpp write them.
// Metres and seconds; X is right, Y forward and Z up.
export type Vec2 = [number, number];
export type Vec3 = [number, number, number];
export type Place = [position: Vec3, rotation: [number, number, number, number]];
export type Path = "hitscan" | "projectile" | "arc" | "laser" | "homing" | "spray";

export interface Shape {
  id: number;
  kind: "plane" | "box" | "ramp" | "sphere";
  look:
    | "ground"
    | "concrete"
    | "deck"
    | "cover"
    | "container"
    | "post"
    | "pattern_wall"
    | "terminal"
    | "target"
    | "drone"
    | "wall"
    | "hazard"
    | "platform";
  center: Vec3;
  halfSize: Vec3;
  yaw: number;
}

export interface Level {
  shapes: Shape[];
  stations: string[];
  joints: string[];
  tickRate: number;
  mostMarks: number;
}

export interface Weapon {
  name: string;
  path: Path;
  label: string;
  /** 0: it never runs out. */
  magazine: number;
  reloadTime: number;
  pellets: number;
  handling: number;
  muzzle: Vec3;
  charged: boolean;
  chargeMinimum: number;
  chargeOrdinary: number;
  chargeUpper: number;
  heatLimit: number;
  warmupThreshold: number;
}

export type Effect = [
  kind: "flash" | "tracer" | "impact" | "exhaust" | "wake" | "dust",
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
    yaw: number;
    pitch: number;
    leftShoulder: boolean;
  };
  body: {
    feet: Vec3;
    speed: number;
    grounded: boolean;
    stance: "stand" | "crouch" | "prone";
    dive: "none" | "diving" | "landing";
    proneYaw: number;
    gun: Place;
    muzzle: Vec3;
    joints: Place[];
  };
  weapon: {
    slot: number;
    mode: string;
    safe: boolean;
    rounds: number;
    reloading: boolean;
    reloadLeft: number;
    charge: number;
    heat: number;
    warmup: number;
    overheated: boolean;
    beamEnd?: Vec3;
    lock?: { target: number; progress: number; locked: boolean };
  };
  /** In interface units: 1080 to the screen's height, from its centre, with y up. */
  reticle: { center: boolean; follow?: Vec2; ticks: [position: Vec2, degrees: number][] };
  aim: { ready: boolean; looked: Vec3; target: Vec3; shot?: [Vec3, Vec3]; trajectory?: Vec3[] };
  score: {
    shots: number;
    hits: number;
    lastHit?: { age: number; path: Path; distance: number; damage: number };
    refusal?: { age: number; reason: string };
  };
  terminal: {
    status: "idle" | "highlighted" | "interacting" | "succeeded" | "failed";
    step: number;
    steps: number;
    progress: number;
    text: string;
    automatic: boolean;
  };
  targets: [id: number, position: Vec3][];
  platforms: [id: number, place: Place][];
  effects: Effect[];
  arcs: { brightness: number; points: Vec3[] }[];
  projectiles: Vec3[];
  missiles: Place[];
  flames: [position: Vec3, velocity: Vec3, shareOfLife: number][];
  markCount: number;
  /** While it stays the same, marks are only added at the end. */
  markEdition: string;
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
