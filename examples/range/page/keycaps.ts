// What is printed on the visitor's keys. Controls go by a key's place, so they suit any layout.
import { bindings } from "./bindings";
import type { Action, Binding } from "./bindings";

interface Keyboard {
  getLayoutMap(): Promise<ReadonlyMap<string, string>>;
}

export class Keycaps {
  private readonly caps = new Map([
    ["Comma", ","],
    ["Period", "."],
  ]);

  constructor(private readonly changed: () => void) {
    // Only some browsers tell the layout. In the others, each key is learnt when it is first used.
    const { keyboard } = navigator as { keyboard?: Keyboard };
    keyboard?.getLayoutMap().then(
      (layout) => this.learn([...layout]),
      () => undefined,
    );
    addEventListener("keydown", ({ code, key, shiftKey, altKey }) => {
      if (key.length === 1 && !shiftKey && !altKey) this.learn([[code, key]]);
    });
  }

  /** Of the binding that has this action. */
  of(action: Action, usingPad: boolean): string {
    const binding = bindings.find(({ actions }) => action in actions);
    return binding ? this.label(binding, usingPad) : "";
  }

  label({ keyLabel, padLabel, actions }: Binding, usingPad: boolean): string {
    const caps = () => Object.values(actions).map(([code = ""]) => this.cap(code));
    return (usingPad && padLabel) || keyLabel || caps().join(" ");
  }

  private cap(code: string): string {
    return this.caps.get(code) ?? code.replace("Key", "");
  }

  private learn(keys: [code: string, key: string][]): void {
    const news = keys.filter(([code, key]) => this.cap(code) !== key.toUpperCase());
    for (const [code, key] of news) this.caps.set(code, key.toUpperCase());
    if (news.length > 0) this.changed();
  }
}
