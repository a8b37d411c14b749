// Weapon tables in, and the weapon in hand out. A table changes nothing until a row is taken.
import { attempt, byId, download, element, make, onClick, setText, tell } from "./dom";
import type { Game, GivenFile } from "./game";
import { Refusal } from "./module";
import { tableKinds } from "./protocol";
import type { TableKind, Tables } from "./protocol";

const mostListed = 3;

/** A browser may have saved `arcs.csv` as `arcs (1).csv`. */
function kindOf({ name }: GivenFile): TableKind {
  const stem = name.toLowerCase().replace(/( ?\(\d+\))?\.\w+$/, "");
  return tableKinds.find((kind) => kind === stem) ?? "weapons";
}

function worriesOf({ names, warnings, badRows, lacking }: Tables): string[] {
  const worries = [...badRows, ...warnings];
  if (names.length > 0 && lacking.length > 0) {
    const files = lacking.join(" and ");
    worries.push(
      `Without ${files}, missile and arc weapons may be read as guns. Drop ${files} too`,
    );
  }
  return worries;
}

function listUnder(id: string, title: string, lines: string[]): void {
  byId(id).hidden = lines.length === 0;
  byId(id).replaceChildren(make("summary", {}, title), ...lines.map((line) => make("p", {}, line)));
}

export class Rack {
  private readonly rows = element("table-rows", HTMLSelectElement);

  constructor(
    private readonly game: Game,
    private readonly equipped: () => void,
  ) {
    onClick({
      "take-row": () => attempt(() => this.equip()),
      "forget-tables": () => {
        game.forgetTables();
        this.show(game.addTables(new Map()));
      },
      "export-weapon": () =>
        attempt(() => download(`${game.weapon().name}.csv`, game.exportWeapon())),
    });
  }

  add(files: GivenFile[]): void {
    const given = new Map<TableKind, GivenFile>();
    for (const file of files) {
      const rival = given.get(kindOf(file));
      if (rival) throw new Refusal(`${rival.name} and ${file.name}: give one table of each kind`);
      given.set(kindOf(file), file);
    }
    const tables = this.game.addTables(given);
    const worries = worriesOf(tables);
    this.show(tables);
    const read = `Read ${files.map(({ name }) => name).join(", ")}.`;
    const next =
      tables.names.length > 0 ? "Choose a row, and take it." : "Now drop a weapon table.";
    const more =
      worries.length > mostListed ? [`${worries.length - mostListed} more are listed`] : [];
    const said = [...worries.slice(0, mostListed), ...more].map((line) =>
      line.replace(/([^?])$/, "$1."),
    );
    tell([read, ...said, next].join(" "), worries.length > 0 ? "error" : "note");
  }

  private show(tables: Tables): void {
    const chosen = this.rows.selectedOptions[0]?.text ?? this.game.weapon().name;
    this.rows.replaceChildren(...tables.names.map((name) => make("option", {}, name)));
    this.rows.selectedIndex = Math.max(tables.names.indexOf(chosen), 0);
    byId("rack").hidden = tables.files.length === 0;
    byId("row-choice").hidden = tables.names.length === 0;
    setText("table-names", tables.files.join(", "));
    const worries = worriesOf(tables);
    listUnder("table-worries", `To check: ${worries.length}`, worries);
    byId("assumptions").hidden = true;
  }

  private equip(): void {
    const { cannotFire, assumed, warnings } = this.game.equip(this.rows.selectedIndex);
    const { name, label } = this.game.weapon();
    if (cannotFire) tell(`${name} cannot fire: ${cannotFire}`, "error");
    else tell([`Now holding ${name} (${label}).`, ...warnings].join(" "));
    const title = `${name}: ${assumed.length} values that the tables do not give`;
    listUnder("assumptions", title, assumed);
    this.equipped();
  }
}
