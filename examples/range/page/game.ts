// The match, as the rest of the page sees it.
import { Module, Refusal } from "./module";
import { buttons, tableKinds } from "./protocol";
import type { Field, Frame, Hitbox, Input, Level, Mark, Plots } from "./protocol";
import type { TableKind, Tables, Vec3, Weapon } from "./protocol";

export interface GivenFile {
  name: string;
  bytes: Uint8Array;
}

interface Armoury {
  weapons: Weapon[];
  isPreset: boolean;
  canUndo: boolean;
}

interface Equipped {
  cannotFire: string;
  assumed: string[];
  warnings: string[];
}

/** In an instance of its own, so that a file that ends it in a trap costs the match nothing. */
async function bake({ name, bytes }: GivenFile, zIsUp: boolean, scale: number) {
  const oven = await Module.instantiate();
  try {
    oven.pass(name, bytes).ask("bake", +zIsUp, scale);
    return oven.fetch("baked");
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${name}: it is damaged, or too large for this browser's memory`);
  }
}

/** It sends `tuned` after a change to the armoury, and `started` when a new match begins. */
export class Game extends EventTarget {
  level: Level;
  armoury: Armoury;
  /** The soldier's first, before any tuning. */
  readonly botWeapon: Weapon;
  /** The one that the player asks to hold. */
  slot = 0;

  static async load(): Promise<Game> {
    return new Game(await Module.instantiate());
  }

  private constructor(private readonly module: Module) {
    super();
    this.level = module.ask("level") as Level;
    this.armoury = module.ask("weapons") as Armoury;
    this.botWeapon = this.weapon(0);
  }

  weapon(slot = this.slot): Weapon {
    const weapon = this.armoury.weapons[slot];
    if (!weapon) throw new RangeError(`no weapon in slot ${slot}`);
    return weapon;
  }

  advance(seconds: number, input: Input): void {
    const mask = buttons.reduce((bits, name, i) => bits | (+input.buttons.has(name) << i), 0);
    this.module.call("advance", seconds, ...input.look, ...input.move, mask, this.slot);
  }

  seek(tick: number): void {
    this.module.call("seek", tick);
    this.slot = this.frame().weapon.slot;
  }

  /** The player starts a new life there. */
  goTo(station: number): void {
    this.module.call("go_to", station);
  }

  /** For the console: any place, where `goTo` has only the stations. */
  place(feet: Vec3, yawDegrees = 0): void {
    this.module.call("place", ...feet, yawDegrees);
  }

  setFoes(bots: number, turret: boolean, hostile: boolean): void {
    this.module.call("set_foes", bots, +turret, +hostile);
  }

  /** In seconds, and as a share of the packets. */
  setConnection(roundTrip: number, jitter: number, loss: number, compensated: boolean): void {
    this.module.call("set_connection", roundTrip, jitter, loss, +compensated);
  }

  setNetworked(networked: boolean): void {
    this.module.call("set_networked", +networked);
    this.started();
  }

  async playLevel(file: GivenFile, zIsUp: boolean, scale: number): Promise<void> {
    const baked = await bake(file, zIsUp, scale);
    this.module.pass(file.name, baked).ask("play_baked");
    this.level = this.module.ask("level") as Level;
    this.started();
  }

  playFiringRange(): void {
    this.module.call("play_firing_range");
    this.level = this.module.ask("level") as Level;
    this.started();
  }

  triangles(): Float32Array {
    return new Float32Array(this.module.fetch("triangles").buffer);
  }

  frame(): Frame {
    return this.module.ask("frame") as Frame;
  }

  hitboxes(): { served: Hitbox[]; seen: Hitbox[] } {
    return this.module.ask("hitboxes") as { served: Hitbox[]; seen: Hitbox[] };
  }

  marks(known: number): Mark[] {
    return (this.module.ask("marks", known) as { marks: Mark[] }).marks;
  }

  plots(): Plots {
    return this.module.ask("plots") as Plots;
  }

  recording(): Uint8Array<ArrayBuffer> {
    return this.module.fetch("recording");
  }

  fields(): Field[] {
    return (this.module.ask("fields", this.slot) as { fields: Field[] }).fields;
  }

  tune(path: string, value: string): void {
    this.module.pass(path, value);
    this.retune("tune", this.slot);
  }

  resetTuning(): void {
    this.retune("reset_tuning");
  }

  undo(): void {
    this.retune("undo");
  }

  writeTuning(): string {
    return (this.module.ask("write_tuning") as { text: string }).text;
  }

  readTuning(name: string, content: string | Uint8Array): void {
    this.module.pass(name, content);
    this.retune("read_tuning");
  }

  addTables(given: Map<TableKind, GivenFile>): Tables {
    const files = tableKinds.map((kind) => given.get(kind));
    this.module.pass(...files.flatMap((file) => [file?.name ?? "", file?.bytes ?? ""]));
    return this.module.ask("add_tables") as Tables;
  }

  forgetTables(): void {
    this.module.call("forget_tables");
  }

  equip(row: number): Equipped {
    return this.retune("equip", this.slot, row) as Equipped;
  }

  exportWeapon(): string {
    return (this.module.ask("export_weapon", this.slot) as { text: string }).text;
  }

  private retune(name: string, ...numbers: number[]): unknown {
    const reply = this.module.ask(name, ...numbers);
    this.armoury = this.module.ask("weapons") as Armoury;
    this.dispatchEvent(new Event("tuned"));
    return reply;
  }

  private started(): void {
    this.dispatchEvent(new Event("started"));
  }
}
