// The panel at the side, and its tabs.
import { byId, onClick } from "./dom";

const tabs = ["match", "tuning", "network", "controls"] as const;
export type Tab = (typeof tabs)[number];

export class Menu {
  private readonly panel = byId("menu");
  private tab: Tab = "match";

  constructor() {
    for (const tab of tabs) onClick({ [`to-${tab}`]: () => this.open(tab) });
    onClick({ "open-menu": () => this.toggle(), "close-menu": () => this.toggle() });
  }

  get isOpen(): boolean {
    return !this.panel.hidden;
  }

  shows(tab: Tab): boolean {
    return this.isOpen && this.tab === tab;
  }

  open(tab: Tab): void {
    this.tab = tab;
    this.panel.hidden = false;
    for (const other of tabs) {
      byId(`${other}-tab`).hidden = other !== tab;
      byId(`to-${other}`).ariaSelected = String(other === tab);
    }
    document.exitPointerLock();
  }

  toggle(tab = this.tab): void {
    if (this.shows(tab)) this.panel.hidden = true;
    else this.open(tab);
  }
}
