// Files come in by a drop or a dialog, and go by their names to the part that reads them.
import { inputOf, tell } from "./dom";
import type { GivenFile } from "./game";
import { Refusal } from "./module";

export interface Readers {
  level(file: GivenFile): Promise<void>;
  tuning(file: GivenFile): void;
  tables(files: GivenFile[]): void;
}

const levelName = /\.(obj|glb|gltf)$/i;
const otherModelName = /\.(fbx|blend|dae|stl|ply|3ds|usd[acz]?|mtl)$/i;

async function read(file: File, mostMegabytes: number): Promise<GivenFile> {
  const refusal = (cause: string) => new Refusal(`${file.name}: ${cause}`);
  if (file.size === 0) throw refusal("is empty");
  if (file.size > mostMegabytes * 2 ** 20) throw refusal(`is larger than ${mostMegabytes} MB`);
  const content = await file.arrayBuffer().catch(() => undefined);
  if (!content) throw refusal("cannot be read");
  return { name: file.name, bytes: new Uint8Array(content) };
}

async function route(files: File[], readers: Readers): Promise<void> {
  const named = (pattern: RegExp) => files.filter(({ name }) => pattern.test(name));
  const [level, secondLevel] = named(levelName);
  const [tuning] = named(/\.toml$/i);
  const [model] = named(otherModelName);
  const [recording] = named(/\.aimrec$/i);
  if (secondLevel) throw new Refusal("Give one level at a time.");
  // Its materials and textures may come with it, and are not needed.
  if (level) return readers.level(await read(level, 64));
  if (model) throw new Refusal(`${model.name}: a level must be an OBJ or a GLB file`);
  if (recording) throw new Refusal(`${recording.name}: play it with "aimstep replay"`);
  if (tuning && files.length > 1) throw new Refusal(`${tuning.name}: give it by itself`);
  if (tuning) readers.tuning(await read(tuning, 16));
  else if (files.length > 0) readers.tables(await Promise.all(files.map((file) => read(file, 16))));
}

/** Shows the reason if the work is refused. Anything else is a fault of the page. */
export function attemptLater(work: Promise<void>): void {
  work.catch((error: unknown) => {
    if (error instanceof Refusal) tell(error.message, "error");
    else reportError(error);
  });
}

export function acceptFiles(readers: Readers): void {
  const chooser = inputOf("files");
  for (const button of document.querySelectorAll<HTMLElement>("[data-accept]")) {
    button.addEventListener("click", () => {
      Object.assign(chooser, { accept: button.dataset.accept }).click();
    });
  }
  chooser.addEventListener("change", () => {
    attemptLater(route([...(chooser.files ?? [])], readers));
    chooser.value = ""; // so that the same file can be chosen again after an edit
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    attemptLater(route([...(event.dataTransfer?.files ?? [])], readers));
  });
}
