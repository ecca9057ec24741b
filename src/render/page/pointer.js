"use strict";

/** Tells clicks on the board from drags. A drag paints if the tool does, and else pans the view. A
 * finger pans with no help, and so paints only a board that is wholly in sight.
 * @param {BoardDisplay} display */
function listenToPointer(display) {
  const SLIP = 6; // pixels that a click may move
  const {svg} = display;
  const {view} = display.picture;
  /** @type {{at: Point, scroll: Point} | null} */
  let grip = null;
  let dragged = false;

  // A view that moved after a press would put another cell under the pointer.
  addEventListener("pointerdown", ({target}) => (view.staysPut = target === svg), true);
  addEventListener("keydown", () => (view.staysPut = false), true);

  svg.onpointerdown = (event) => {
    dragged = false;
    const paints = display.tool?.paint && svg.classList.contains("whole");
    if (event.button !== 0 || (event.pointerType === "touch" && !paints)) return;
    grip = {
      at: [event.clientX, event.clientY],
      scroll: [view.port.scrollLeft, view.port.scrollTop],
    };
    svg.setPointerCapture(event.pointerId);
  };
  svg.onpointermove = (event) => {
    if (!grip) return;
    const [across, down] = [event.clientX - grip.at[0], event.clientY - grip.at[1]];
    dragged ||= Math.hypot(across, down) > SLIP;
    if (dragged && display.tool?.paint) {
      display.tool.paint(display.cellsAlong(grip.at, across, down));
      grip.at = [event.clientX, event.clientY];
    } else if (dragged) {
      svg.classList.add("dragged");
      view.port.scrollTo(grip.scroll[0] - across, grip.scroll[1] - down);
    }
  };
  svg.onpointerup = svg.onpointercancel = ({type}) => {
    if (grip && dragged) display.tool?.endPainting?.(type === "pointerup");
    grip = null;
    svg.classList.remove("dragged");
  };
  svg.onclick = (event) => {
    if (!dragged) display.onPress(event, event.shiftKey ? -1 : 1);
  };
  svg.oncontextmenu = (event) => display.onPress(event, -1);
}
