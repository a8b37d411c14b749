// The panel of fields. It knows no field by name: all of them come from the library's lists.
import { byId, element, make } from "./dom";
import type { Game } from "./game";
import { Refusal } from "./module";
import type { Field } from "./protocol";

const mostResults = 80;
const sliderSteps = 400;

/** `a.b[0].c` gives `a`, `.b`, `[0]` and `.c`. */
const partsOf = (path: string) => path.split(/(?=[.[])/);

/** A wide range gets most of the slider's length near zero, where its useful values are. */
function sliderScale({ kind, low = 0, high = 1 }: Field) {
  const power = high - low > 20 ? 3 : 1;
  const bend = (value: number, exponent: number) => Math.sign(value) * Math.abs(value) ** exponent;
  const [from, to] = [bend(low, 1 / power), bend(high, 1 / power)];
  return {
    position: (value: number) => (sliderSteps * (bend(value, 1 / power) - from)) / (to - from),
    value(position: number): number {
      const exact = bend(from + ((to - from) * position) / sliderSteps, power);
      const rounded = kind === "integer" ? Math.round(exact) : Number(exact.toPrecision(3));
      return Math.min(Math.max(rounded, low), high);
    },
  };
}

export class Tuning {
  private fields: Field[] = [];
  private shownSlot = -1;
  private readonly opened = new Set(["weapon"]);
  private readonly search = element("search", HTMLInputElement);
  /** Each brings one row up to date. */
  private updates: [path: string, update: (field: Field) => void][] = [];

  constructor(private readonly game: Game) {
    this.search.addEventListener("input", () => this.rebuild());
  }

  /** Call on each frame in which the panel shows. */
  followWeapon(): void {
    if (this.shownSlot !== this.game.slot) this.rebuild();
  }

  rebuild(): void {
    this.shownSlot = this.game.slot;
    this.fields = this.game.fields();
    this.updates = [];
    const listed = (fields: Field[]) =>
      fields.map((field) => this.row(field, field.path.replace(/^character\./, "")));
    byId("switches").replaceChildren(
      ...listed(this.fields.filter(({ options }) => options.includes("as_published"))),
    );

    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (words.length === 0) {
      byId("fields").replaceChildren(...this.branch(""));
      return;
    }
    const found = this.fields.filter(({ path }) => words.every((word) => path.includes(word)));
    const count = `${found.length} found${found.length > mostResults ? `; ${mostResults} shown` : ""}`;
    byId("fields").replaceChildren(make("p", {}, count), ...listed(found.slice(0, mostResults)));
  }

  /** The rows directly under a path, then its groups, which fill themselves when first opened. */
  private branch(prefix: string): HTMLElement[] {
    const depth = prefix === "" ? 0 : partsOf(prefix).length;
    const rows: HTMLElement[] = [];
    const groups = new Set<string>();
    for (const field of this.fields) {
      const parts = partsOf(field.path);
      const part = parts[depth];
      if (part === undefined || parts.slice(0, depth).join("") !== prefix) continue;
      if (parts.length > depth + 1) groups.add(part);
      else rows.push(this.row(field, part.replace(".", "")));
    }
    return [
      ...rows,
      ...[...groups].map((part) => this.group(prefix + part, part.replace(".", ""))),
    ];
  }

  private group(path: string, label: string): HTMLElement {
    const title = path === "weapon" ? `weapon: ${this.game.weapon().name}` : label;
    const group = make("details", { open: this.opened.has(path) }, make("summary", {}, title));
    const fill = () => {
      if (group.open && group.childElementCount === 1) group.append(...this.branch(path));
    };
    group.addEventListener("toggle", () => {
      if (group.open) this.opened.add(path);
      else this.opened.delete(path);
      fill();
    });
    fill();
    return group;
  }

  private row(field: Field, label: string): HTMLElement {
    const { path, unit, options } = field;
    const [tag, reason] = [make("b"), make("output")];
    const editor =
      field.kind === "choice"
        ? make("select", {}, ...options.map((option) => make("option", {}, option)))
        : make("input", { type: "text", inputMode: "decimal" });
    Object.assign(editor, { name: path, ariaLabel: path });
    editor.addEventListener("change", () => (reason.value = this.change(path, editor.value)));

    const scale = sliderScale(field);
    const hidden = field.kind === "choice" || field.low === undefined;
    const slider = make("input", { type: "range", max: `${sliderSteps}`, tabIndex: -1, hidden });
    slider.addEventListener("input", () => {
      reason.value = this.change(path, String(scale.value(slider.valueAsNumber)));
    });

    const update = ({ value, evidence }: Field) => {
      editor.value = value;
      slider.value = String(scale.position(Number(value)));
      tag.className = tag.textContent = evidence;
    };
    update(field);
    this.updates.push([path, update]);
    const name = make("span", { title: path }, label);
    const units = make("small", { title: unit }, unit);
    return make("div", { className: "field" }, name, slider, editor, units, tag, reason);
  }

  /** Returns the reason if the value is refused. Either way the rows then show what is in force. */
  private change(path: string, value: string): string {
    let reason = "";
    try {
      this.game.tune(path, value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reason = `Not applied: ${error.message}`;
    }
    const count = this.fields.length;
    this.fields = this.game.fields();
    if (this.fields.length !== count) this.rebuild();
    const byPath = new Map(this.fields.map((field) => [field.path, field]));
    for (const [shown, update] of this.updates) {
      const field = byPath.get(shown);
      if (field) update(field);
    }
    return reason;
  }
}
