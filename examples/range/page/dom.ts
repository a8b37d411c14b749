import { Refusal } from "./module";

export function element<E extends HTMLElement>(id: string, type: new () => E): E {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return found;
}

export const byId = (id: string) => element(id, HTMLElement);
export const inputOf = (id: string) => element(id, HTMLInputElement);

export function onClick(clicks: Record<string, () => unknown>): void {
  for (const [id, click] of Object.entries(clicks)) byId(id).addEventListener("click", click);
}

/** Strings become text nodes, so names from a table can never be markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function setText(id: string, text: string): void {
  const target = byId(id);
  if (target.textContent !== text) target.textContent = text;
}

export const spaced = (name: string) => name.replaceAll("_", " ");

export function context2d(canvas: HTMLCanvasElement, willReadFrequently = false) {
  const context = canvas.getContext("2d", { willReadFrequently });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}

/** Gives a canvas one pixel for each of the screen's, and clears it. */
export function freshContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = context2d(canvas);
  context.reset();
  return context;
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** It stays until it is dismissed or replaced. */
export function tell(text: string, kind: "note" | "error" | "busy" = "note"): void {
  setText("message-text", text);
  byId("message").className = kind;
  byId("message").hidden = text === "";
}

/** For work that holds the page up for seconds: it resolves once the text has had time to show. */
export function announce(text: string): Promise<void> {
  tell(text, "busy");
  return new Promise((resolve) => setTimeout(resolve, 40));
}

/** Runs a change that the module may refuse, and shows the reason if it does. */
export function attempt(change: () => void): boolean {
  try {
    change();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(error.message, "error");
    return false;
  }
}
