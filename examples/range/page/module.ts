// An instance of the library, compiled to WebAssembly. The other side is game/exports.cpp.
import moduleBytes from "../game.wasm";

type Exports = { memory: WebAssembly.Memory; _initialize(): void } & Record<
  `range_${string}`,
  (...numbers: number[]) => number
>;

/** The module refused something, and says why. Nothing has changed. */
export class Refusal extends Error {}

const notImplemented = 52;
let compiled: Promise<WebAssembly.Module> | undefined;

export class Module {
  static async instantiate(): Promise<Module> {
    const module = await (compiled ??= WebAssembly.compile(moduleBytes));
    // The C library links its file calls, which the range never makes.
    const calls = WebAssembly.Module.imports(module).map(
      ({ name }) => [name, () => (name.startsWith("environ") ? 0 : notImplemented)] as const,
    );
    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: Object.fromEntries(calls),
    });
    return new Module(instance.exports as Exports);
  }

  private constructor(private readonly exports: Exports) {
    exports._initialize();
  }

  call(name: string, ...numbers: number[]): number {
    const exported = this.exports[`range_${name}`];
    if (!exported) throw new ReferenceError(`the module has no range_${name}`);
    return exported(...numbers) >>> 0;
  }

  /** The arguments of the next call. */
  pass(...texts: (string | Uint8Array)[]): this {
    texts.forEach((text, index) => {
      const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
      const address = this.call("argument", index, bytes.length);
      new Uint8Array(this.exports.memory.buffer).set(bytes, address);
    });
    return this;
  }

  /** For a call that replies with bytes. */
  fetch(name: string, ...numbers: number[]): Uint8Array<ArrayBuffer> {
    const address = this.call(name, ...numbers);
    return new Uint8Array(this.exports.memory.buffer, address, this.call("reply_size")).slice();
  }

  /** For one that replies with JSON. */
  ask(name: string, ...numbers: number[]): unknown {
    const text = new TextDecoder().decode(this.fetch(name, ...numbers));
    const reply = JSON.parse(text) as { error?: string };
    if (reply.error !== undefined) throw new Refusal(reply.error);
    return reply;
  }
}
