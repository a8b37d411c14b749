// The texts and gauges over the scene.
import { bindings } from "./bindings";
import { byId, element, make, setText, spaced } from "./dom";
import type { Game } from "./game";
import type { Frame, Weapon } from "./protocol";

type Gauge = [label: string, share: number, tint: string];

function bar(share: number, tint = "amber"): HTMLElement {
  const made = make("div", { className: "bar" });
  made.style.setProperty("--filled", `${100 * Math.min(Math.max(share || 0, 0), 1)}%`);
  made.style.setProperty("--tint", `var(--${tint})`);
  return made;
}

function gaugesOf({ weapon: held }: Frame, weapon: Weapon): Gauge[] {
  const gauges: Gauge[] = [];
  if (held.reloading) gauges.push(["Reloading", 1 - held.reloadLeft / weapon.reloadTime, "ink"]);
  else if (weapon.magazine > 0) gauges.push(["Magazine", held.rounds / weapon.magazine, "ink"]);
  if (weapon.charged) {
    const full = held.safe ? weapon.chargeOrdinary : weapon.chargeUpper;
    const over = !held.safe && held.charge > weapon.chargeOrdinary;
    const tint = held.charge < weapon.chargeMinimum ? "faint" : "cyan";
    gauges.push([over ? "Overcharge" : "Charge", held.charge / full, over ? "red" : tint]);
  }
  if (weapon.path === "laser") {
    const heat = held.heat / weapon.heatLimit;
    gauges.push(["Warm-up", held.warmup / weapon.warmupThreshold, "cyan"]);
    gauges.push(held.overheated ? ["Overheated", heat, "red"] : ["Heat", heat, "amber"]);
  }
  if (weapon.path === "homing") {
    const progress = held.lock?.progress ?? 0;
    gauges.push(held.lock?.locked ? ["Locked", 1, "green"] : ["Lock", progress, "amber"]);
  }
  return gauges;
}

function modeOf({ weapon: held }: Frame, weapon: Weapon): string {
  if (weapon.path === "laser" || weapon.path === "spray") return "continuous";
  if (weapon.charged) return held.safe ? "safe" : "unsafe";
  return held.mode;
}

export class Hud {
  private listedPad?: boolean;

  constructor(private readonly game: Game) {}

  draw(frame: Frame, usingPad: boolean): void {
    if (usingPad !== this.listedPad) this.listControls(usingPad);
    this.drawWeapon(frame);
    this.drawReadout(frame);
    this.drawPrompt(frame, usingPad);
    const timeline = element("timeline", HTMLInputElement);
    Object.assign(timeline, { min: frame.oldest, max: frame.newest, value: frame.tick });
    setText("clock", `tick ${frame.tick} · ${frame.hash}`);
  }

  private listControls(usingPad: boolean): void {
    this.listedPad = usingPad;
    byId("controls").replaceChildren(
      ...bindings.flatMap(({ text, keyLabel, padLabel }) => [
        make("dt", {}, text),
        make("dd", {}, (usingPad && padLabel) || keyLabel),
      ]),
    );
  }

  private drawWeapon(frame: Frame): void {
    const weapon = this.game.weapon(frame.weapon.slot);
    const counted = weapon.magazine > 0;
    setText("weapon-name", spaced(weapon.name));
    setText("weapon-kind", `${weapon.label} · ${modeOf(frame, weapon)}`);
    setText("rounds", counted ? String(frame.weapon.rounds) : "∞");
    setText("magazine", counted ? `/ ${weapon.magazine}` : "");
    byId("rounds").classList.toggle("low", counted && frame.weapon.rounds <= weapon.magazine / 5);
    byId("gauges").replaceChildren(
      ...gaugesOf(frame, weapon).map(([label, share, tint]) =>
        make("div", { className: "gauge" }, label, bar(share, tint)),
      ),
    );
    [...byId("slots").children].forEach((button, slot) => {
      button.classList.toggle("held", slot === frame.weapon.slot);
      button.setAttribute("title", spaced(this.game.weapon(slot).name));
    });
  }

  private drawReadout({ score, body, aim }: Frame): void {
    const hit = score.lastHit;
    setText("shots", String(score.shots));
    setText("hits", String(score.hits));
    setText(
      "last-hit",
      hit ? `${hit.distance.toFixed(1)} m · ${Math.round(100 * hit.damage)}% damage` : "No hit yet",
    );
    const posture = body.dive === "none" ? body.stance : body.dive;
    setText("posture", `${aim.ready ? "ready · " : ""}${posture} · ${body.speed.toFixed(1)} m/s`);
    setText("notice", score.refusal && score.refusal.age < 1.2 ? spaced(score.refusal.reason) : "");
  }

  private drawPrompt({ terminal }: Frame, usingPad: boolean): void {
    const { status, step, steps, progress } = terminal;
    byId("prompt").hidden = status === "idle";
    if (status === "idle") return;
    const result = { succeeded: "Wall and score cleared", failed: "Interrupted" };
    const ended = status === "succeeded" || status === "failed";
    setText("prompt-key", usingPad ? "RB" : "E");
    byId("prompt-key").hidden = ended || terminal.automatic;
    setText("prompt-text", ended ? result[status] : terminal.text);
    byId("prompt-steps").replaceChildren(
      ...Array.from({ length: steps }, (_, i) =>
        status === "succeeded" ? bar(1, "green") : bar(step - i + progress),
      ),
    );
  }
}
