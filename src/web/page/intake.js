"use strict";

// Takes what the user brings, and decides whether it is a board, an answer, a certificate or the
// missions' boards.
class Intake {
  // One byte past the library's limit on a board is enough for it to refuse the file.
  static MOST_BOARD_BYTES = (16 << 20) + 1;
  static MOST_CERTIFICATE_BYTES = 1 << 30;
  static MOST_FILES = 1000;
  static CERTIFICATE = /^\W*exactmirrors-certificate/;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    for (const as of ["board", "certificate", "missions"]) {
      const picker = field(`${as}-file`);
      onClicks({[`open-${as}`]: () => picker.click()});
      picker.onchange = () => {
        this.takeFiles([...(picker.files ?? [])], as).catch(complain);
        picker.value = "";
      };
    }
    document.onpaste = (event) => this.onPaste(event);
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => void this.onDrop(event).catch(complain);
    window.onhashchange = () => this.followAddress();
  }

  /** Reads a board with the library, and makes it the current one.
   * @param {string | Uint8Array} text @param {string} name @param {boolean} isFile */
  async openBoard(text, name, isFile) {
    const {state} = this.app;
    const read = await state.reader.inTurn("read", [text], {name});
    state.open(Rules.boardOf(read), name, isFile);
    if (!isFile && state.tab === "edit") this.app.editor.showText();
    tell(read.notes.map((note) => `Note: ${note}.`).join(" "));
  }

  /** A friend's board opens for playing, with no beam on show. Returns whether the text is a link.
   * @param {string} text */
  async followLink(text) {
    const board = Link.read(text);
    if (board === null) return false;
    await this.openBoard(board, "shared board", false);
    this.app.open("play");
    return true;
  }

  // The link leaves the address once its board is kept, or a reload would open it again.
  async followAddress() {
    if (await this.followLink(location.hash).catch(complain))
      history.replaceState(null, "", location.href.split("#")[0]);
  }

  /** An answer has no `?`, and no line with just the number of holes, as a board does.
   * @param {string} text */
  static isAnswer(text) {
    const [pair, single] = [/^[^\S\r\n]*\d+[\s,]+\d/m, /^[^\S\r\n]*\d+[^\S\r\n]*$/m];
    return pair.test(text) && !text.includes("?") && !single.test(text);
  }

  /** Returns false for a text that can only be a board.
   * @param {string} text @param {string} name */
  async takeOther(text, name) {
    if (Intake.CERTIFICATE.test(text)) {
      void this.app.solving.verify(text, name);
    } else if (Intake.isAnswer(text)) {
      this.app.open("play");
      this.app.currentPlayer().read(text);
    } else {
      return this.followLink(text);
    }
    return true;
  }

  /** What is pasted into the board's box is an edit, unless it has a size with a row after it.
   * @param {ClipboardEvent} event */
  onPaste(event) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (event.target === element("answer")) return this.app.currentPlayer().onPaste(event);
    const isEdit =
      event.target === element("text") &&
      !/\d[ \t,]+\d+[^\d\r\n]*[\r\n]\s*[^\d\s]|#board-/.test(text);
    if (isEdit || !/[\r\n]|#board-/.test(text.trim())) return;
    event.preventDefault();
    this.takePasted(text).catch(complain);
  }

  /** A broken board goes into the board's box, where it can be mended.
   * @param {string} text */
  async takePasted(text) {
    if (await this.takeOther(text, "pasted text")) return;
    try {
      await this.openBoard(text, "pasted text", false);
    } catch (error) {
      if (text.length > 2 * MOST_CELLS_IN_A_BOX) throw error;
      this.app.open("edit");
      field("text").value = text;
      this.app.editor.refuse(error);
      pointOutRefusal("text", "That is no board.");
    }
  }

  // ---- Files ----

  /** @param {File[]} files
   * @param {string} as "missions", "certificate", or else it is told from the files */
  async takeFiles(files, as) {
    /** @param {Blob} file */
    const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());
    /** @param {File} file */
    const named = async (file) => ({
      name: file.name,
      text: await bytesOf(file.slice(0, Intake.MOST_BOARD_BYTES)),
    });
    if (files.length > Intake.MOST_FILES)
      throw new Error(`more than ${Intake.MOST_FILES} files were given`);
    if (!files.length) return;
    const toMissions = async () => {
      this.app.open("missions");
      await this.app.missions.add(await Promise.all(files.map(named)));
    };
    if (as === "missions" || files.length > 1) return toMissions();
    const {name, text: bytes} = await named(files[0]);
    const text = new TextDecoder({0xff: "utf-16le", 0xfe: "utf-16be"}[bytes[0]]).decode(bytes);
    if (as === "certificate" || Intake.CERTIFICATE.test(text)) {
      if (files[0].size > Intake.MOST_CERTIFICATE_BYTES)
        throw new Error(`${name}: larger than the limit of 1024 MiB`);
      return this.app.solving.verify(await bytesOf(files[0]), name);
    }
    if (await this.takeOther(text, name)) return;
    await (this.app.state.tab === "missions" ? toMissions() : this.openBoard(bytes, name, true));
  }

  /** @param {DragEvent} event */
  async onDrop(event) {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({kind}) => kind === "file");
    if (!items.length) return;
    event.preventDefault();
    const files = await droppedFiles(items, Intake.MOST_FILES);
    if (!files.length) throw new Error("That folder has no files.");
    await this.takeFiles(files, "");
  }
}
