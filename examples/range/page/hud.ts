// The texts and gauges over the scene.
import { bindings } from "./bindings";
import type { Action } from "./bindings";
import { byId, inputOf, make, setText, spaced } from "./dom";
import type { Game } from "./game";
import { Keycaps } from "./keycaps";
import type { Frame, Weapon } from "./protocol";

type Gauge = [label: string, share: number, tint: string];

const spareNames: Record<Weapon["spareUnit"], string> = {
  round: "round",
  magazine: "magazine",
  backpack_load: "load",
  heat_sink: "sink",
};
const successes: Partial<Record<Frame["prompt"]["thing"], string>> = {
  terminal: "Wall and score cleared",
  supplies: "Resupplied",
};

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function bar(share: number, tint = "amber"): HTMLElement {
  const made = make("div", { className: "bar" });
  made.style.setProperty("--filled", `${100 * Math.min(Math.max(share || 0, 0), 1)}%`);
  made.style.setProperty("--tint", `var(--${tint})`);
  return made;
}

function showGauges(id: string, gauges: Gauge[]): void {
  byId(id).replaceChildren(
    ...gauges.map(([label, share, tint]) =>
      make("div", { className: "gauge" }, label, bar(share, tint)),
    ),
  );
}

function gaugesOf({ weapon: held }: Frame, weapon: Weapon): Gauge[] {
  const gauges: Gauge[] = [];
  const filled = (held.rounds ?? 0) / (held.capacity ?? 1);
  if (held.reloading) gauges.push([`Reload ${held.reloadLeft.toFixed(1)} s`, filled, "amber"]);
  else if (held.capacity) gauges.push(["Magazine", filled, "ink"]);
  if (weapon.charged) {
    const full = held.safe ? weapon.chargeOrdinary : weapon.chargeUpper;
    const over = !held.safe && held.charge > weapon.chargeOrdinary;
    const tint = held.charge < weapon.chargeMinimum ? "faint" : "cyan";
    gauges.push([over ? "Overcharge" : "Charge", held.charge / full, over ? "red" : tint]);
  }
  if (held.warmup !== undefined) gauges.push(["Warm-up", held.warmup, "cyan"]);
  if (held.heat !== undefined) {
    gauges.push(held.overheated ? ["Overheated", held.heat, "red"] : ["Heat", held.heat, "amber"]);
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
  return weapon.hasRates ? `${held.mode} · ${held.rpm} rpm` : held.mode;
}

export class Hud {
  private listedPad?: boolean;
  private readonly keycaps = new Keycaps(() => (this.listedPad = undefined));

  constructor(private readonly game: Game) {}

  draw(frame: Frame, usingPad: boolean): void {
    if (usingPad !== this.listedPad) this.nameKeys(usingPad);
    this.drawWeapon(frame);
    this.drawVitals(frame);
    this.drawReadout(frame);
    this.drawPrompt(frame);
    Object.assign(inputOf("timeline"), { min: frame.oldest, max: frame.newest, value: frame.tick });
    setText("clock", `tick ${frame.tick} · ${frame.hash}`);
  }

  private nameKeys(usingPad: boolean): void {
    this.listedPad = usingPad;
    byId("controls").replaceChildren(
      ...bindings.flatMap((binding) => [
        make("dt", {}, binding.text),
        make("dd", {}, this.keycaps.label(binding, usingPad)),
      ]),
    );
    for (const key of document.querySelectorAll<HTMLElement>("[data-key]")) {
      key.textContent = this.keycaps.of(key.dataset.key as Action, usingPad);
    }
  }

  private drawWeapon(frame: Frame): void {
    const { slot, rounds, capacity = 0, spares } = frame.weapon;
    const weapon = this.game.weapon(slot);
    setText("weapon-name", spaced(weapon.name));
    setText("weapon-kind", `${weapon.label} · ${modeOf(frame, weapon)}`);
    setText("rounds", String(rounds ?? "∞"));
    setText(
      "spares",
      spares === undefined ? "" : `+ ${counted(spares, spareNames[weapon.spareUnit])}`,
    );
    byId("rounds").classList.toggle("low", rounds !== undefined && rounds <= capacity / 5);
    showGauges("gauges", gaugesOf(frame, weapon));
    [...byId("slots").children].forEach((button, own) => {
      button.classList.toggle("held", own === slot);
      button.classList.toggle("wanted", own === this.game.slot);
      button.setAttribute("title", spaced(this.game.weapon(own).name));
    });
  }

  private drawVitals({ figures: [{ health, deadFor }], body, score }: Frame): void {
    const { fullHealth, respawnDelay } = this.game.level;
    const share = health / fullHealth.player;
    showGauges("vitals", [
      [`Health ${health}`, share, share > 0.3 ? "green" : "red"],
      [body.exhausted ? "Exhausted" : "Stamina", body.stamina, body.exhausted ? "red" : "cyan"],
    ]);
    const pain = deadFor === undefined ? 0.7 * Math.max(1 - 2 * (score.wound?.age ?? 1), 0) : 1;
    byId("hud").style.setProperty("--pain", `${Math.round(55 * pain)}%`);
    byId("death").hidden = deadFor === undefined;
    setText("death-wait", String(Math.max(Math.ceil(respawnDelay - (deadFor ?? 0)), 1)));
  }

  private drawReadout({ score, body, aim, network, figures }: Frame): void {
    const hit = score.lastHit;
    const power = hit && `${Math.round(100 * hit.damageShare)}% of full power`;
    setText("shots", counted(score.shots, "shot"));
    setText("hits", String(score.hits));
    setText("last-hit", hit ? `last at ${hit.distance.toFixed(1)} m · ${power}` : "");
    const losses = `${counted(score.kills, "kill")} · ${counted(score.deaths, "death")}`;
    setText("tally", `${score.damage} damage · ${losses}`);
    const posture = [body.move, body.dive].find((doing) => doing !== "none") ?? body.stance;
    const doing = `${aim.ready ? "ready · " : ""}${posture} · ${body.speed.toFixed(1)} m/s`;
    setText("posture", figures[0].deadFor === undefined ? doing : "dead");
    setText("notice", score.refusal && score.refusal.age < 1.2 ? spaced(score.refusal.reason) : "");

    byId("traffic").hidden = !network;
    if (!network) return;
    const rate = (bytes: number) => (bytes / 1000).toFixed(1);
    setText("corrections", String(network.corrections));
    setText("hits-counted", `${network.hitsSeen} seen, ${network.hitsServed} counted`);
    setText("bytes", `${rate(network.up)} up, ${rate(network.down)} down`);
    setText("rewound", `${Math.round(1000 * network.rewind)} ms`);
  }

  private drawPrompt({ prompt }: Frame): void {
    const { thing, status, step, steps, progress } = prompt;
    const result = { succeeded: successes[thing], failed: "Interrupted" };
    const ended = status === "succeeded" || status === "failed";
    const text = ended ? result[status] : prompt.text;
    byId("prompt").hidden = status === "idle" || !text;
    if (status === "idle" || !text) return;
    byId("prompt-key").hidden = ended || prompt.automatic;
    setText("prompt-text", prompt.awaitsNewPress ? "Let go, then press again" : text);
    byId("prompt-steps").replaceChildren(
      ...Array.from({ length: steps }, (_, i) =>
        status === "succeeded" ? bar(1, "green") : bar(step - i + progress),
      ),
    );
  }
}
