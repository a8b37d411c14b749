// The library, compiled to WebAssembly. The other side is game/exports.cpp.
import moduleBytes from "../game.wasm";
import { buttons } from "./protocol";
import type { Field, Frame, Input, Level, Mark, Plots, Vec3, Weapon } from "./protocol";

type Exports = { memory: WebAssembly.Memory; _initialize(): void } & Record<
  `range_${string}`,
  (...numbers: number[]) => number
>;

interface LoadedTables {
  names: string[];
  warnings: string[];
}

export interface TableFile {
  name: string;
  bytes: Uint8Array;
}

/** The module refused something, and says why. Nothing has changed. */
export class Refusal extends Error {}

const notImplemented = 52;

export class Game {
  readonly level: Level;
  /** The one that the player asks to hold. */
  slot = 0;
  weapons: Weapon[] = [];

  static async load(): Promise<Game> {
    const module = await WebAssembly.compile(moduleBytes);
    // The C library links its file calls, which the range never makes.
    const calls = WebAssembly.Module.imports(module).map(
      ({ name }) => [name, () => notImplemented] as const,
    );
    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: Object.fromEntries(calls),
    });
    return new Game(instance.exports as Exports);
  }

  private constructor(private readonly exports: Exports) {
    exports._initialize();
    this.level = this.ask("level") as Level;
    this.readWeapons();
  }

  weapon(slot = this.slot): Weapon {
    const weapon = this.weapons[slot];
    if (!weapon) throw new RangeError(`no weapon in slot ${slot}`);
    return weapon;
  }

  advance(seconds: number, input: Input): void {
    const mask = buttons.reduce((bits, name, i) => bits | (+input.buttons.has(name) << i), 0);
    this.call("advance", seconds, ...input.look, ...input.move, mask, this.slot);
  }

  seek(tick: number): void {
    this.call("seek", tick);
    this.slot = this.frame().weapon.slot;
  }

  goTo(station: number): void {
    this.call("go_to", station);
  }

  /** For the console: any place, where `goTo` has only the stations. */
  place(feet: Vec3, yawDegrees = 0): void {
    this.call("place", ...feet, yawDegrees);
  }

  frame(): Frame {
    return this.ask("frame") as Frame;
  }

  marks(known: number): Mark[] {
    return (this.ask("marks", known) as { marks: Mark[] }).marks;
  }

  plots(): Plots {
    return this.ask("plots") as Plots;
  }

  fields(): Field[] {
    return (this.ask("fields", this.slot) as { fields: Field[] }).fields;
  }

  tune(path: string, value: string): void {
    this.pass(path, value);
    this.ask("tune", this.slot);
    this.readWeapons();
  }

  resetTuning(): void {
    this.call("reset_tuning");
    this.readWeapons();
  }

  /** The names of the weapon table's rows, and warnings such as of a misspelt column. */
  loadTables(weapons: TableFile, missiles?: TableFile, arcs?: TableFile): LoadedTables {
    this.pass(...[weapons, missiles, arcs].flatMap((one) => [one?.name ?? "", one?.bytes ?? ""]));
    return this.ask("load_tables") as LoadedTables;
  }

  equip(row: number): { cannotFire: string; assumed: string[] } {
    const reply = this.ask("equip", this.slot, row) as { cannotFire: string; assumed: string[] };
    this.readWeapons();
    return reply;
  }

  exportWeapon(): string {
    return (this.ask("export_weapon", this.slot) as { table: string }).table;
  }

  recording(): Uint8Array<ArrayBuffer> {
    return this.reply(this.call("recording")).slice();
  }

  private readWeapons(): void {
    this.weapons = (this.ask("weapons") as { weapons: Weapon[] }).weapons;
  }

  private call(name: string, ...numbers: number[]): number {
    const exported = this.exports[`range_${name}`];
    if (!exported) throw new ReferenceError(`the module has no range_${name}`);
    return exported(...numbers) >>> 0;
  }

  private pass(...texts: (string | Uint8Array)[]): void {
    texts.forEach((text, index) => {
      const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
      const address = this.call("argument", index, bytes.length);
      new Uint8Array(this.exports.memory.buffer).set(bytes, address);
    });
  }

  private reply(address: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.exports.memory.buffer, address, this.call("reply_size"));
  }

  private ask(name: string, ...numbers: number[]): unknown {
    const text = new TextDecoder().decode(this.reply(this.call(name, ...numbers)));
    const reply = JSON.parse(text) as { error?: string };
    if (reply.error !== undefined) throw new Refusal(reply.error);
    return reply;
  }
}
