"use strict";

// A link holds a board after its `#`, which a browser never sends anywhere. Version 1 is `board-1=`
// and the board's text in base64url. The text is read as any other is, by the library.
const Link = (() => {
  const LONGEST = 100000;

  /** Null if the board is too large. The path of a file is private, and means nothing to others.
   * @param {string} text */
  function to(text) {
    const code = btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    const page = location.protocol.startsWith("http")
      ? location.origin + location.pathname
      : "exactmirrors.html";
    return code.length > LONGEST ? null : `${page}#board-1=${code}`;
  }

  /** The board's text, or null if this is no link to a board. It throws for a damaged one.
   * @param {string} link */
  function read(link) {
    const [, version, code] = link.trim().match(/^\S*#board-(\d+)=(.*)$/) ?? [];
    if (!version) return null;
    if (version !== "1") throw new Error("the link was made by a later release");
    if (!/^[\w-]*$/.test(code) || code.length % 4 === 1) throw new Error("the link is damaged");
    return atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  }

  return {to, read};
})();
