"use strict";

// Lists the files of a drop, with all but the hidden ones in its folders. Firefox and WebKit give a
// folder as an entry. Chromium lets no page from a file read an entry, but has handles.
const droppedFiles = (() => {
  /** @param {any} folder a handle or an entry @returns {AsyncGenerator<any>} */
  async function* childrenOf(folder) {
    if (folder.values) return yield* folder.values();
    const reader = folder.createReader();
    for (;;) {
      /** @type {unknown[]} */
      const some = await new Promise((done, fail) => reader.readEntries(done, fail));
      if (!some.length) return;
      yield* some;
    }
  }

  /** @param {any} folder @param {File[]} files @param {number} most */
  async function gather(folder, files, most) {
    for await (const child of childrenOf(folder)) {
      if (files.length > most) return;
      if (child.name.startsWith(".")) continue;
      if (child.getFile) files.push(await child.getFile());
      else if (child.file) files.push(await new Promise((done, fail) => child.file(done, fail)));
      else await gather(child, files, most);
    }
  }

  /** @param {DataTransferItem[]} items @param {number} most it stops once it has more */
  return async (items, most) => {
    // The items can be read only until the first wait.
    const dropped = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      const folder = entry?.isDirectory && (Object(item).getAsFileSystemHandle?.() ?? entry);
      return {folder, file: item.getAsFile()};
    });
    /** @type {File[]} */
    const files = [];
    for (const {folder, file} of dropped)
      if (folder) await gather(await folder, files, most);
      else if (file) files.push(file);
    return files;
  };
})();
