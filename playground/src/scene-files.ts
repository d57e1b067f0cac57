// Scene files that are chosen or dropped. Each is kept in its entry of the browser's history, so
// that Back and a reload find it again.

import { find, navigate, showError } from "./page";

const MAX_FILE_BYTES = 32 << 20;

export interface SceneFile {
  /** Tells apart two drops of the same name. */
  id: number;
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The file of the current history entry, if it has one. */
export function currentFile(): SceneFile | undefined {
  return history.state?.bytes instanceof Uint8Array ? history.state : undefined;
}

/** Records a file in the history. Some browsers refuse a large one, and it then lasts until a reload. */
export function remember(file: SceneFile, isNewEntry: boolean): void {
  try {
    if (isNewEntry) navigate("#scenes", file);
    else history.replaceState(file, "", "#scenes");
  } catch {
    if (isNewEntry) navigate("#scenes");
  }
}

export function listenForFiles(onFile: (file: SceneFile) => void): void {
  const read = async (file: File | undefined) => {
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) return showError("it is larger than 32 MiB", file.name);
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return showError("it cannot be read as a file", file.name);
    onFile({ id: Math.random(), name: file.name, bytes: new Uint8Array(bytes) });
  };
  const chooser = find("file", HTMLInputElement);
  chooser.addEventListener("change", async () => {
    await read(chooser.files?.[0]);
    // So that the same file can be chosen again after an edit.
    chooser.value = "";
  });
  window.addEventListener("dragover", (event) => event.preventDefault());
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    read(event.dataTransfer?.files[0]);
  });
}
