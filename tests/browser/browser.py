"""The browser that the variable TEST_BROWSER names: chromium (the default), firefox or webkit."""

import os
import tempfile
import time
import unittest
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from drivers import STARTERS
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

Pixel = tuple[float, float]

BROWSER = os.environ.get("TEST_BROWSER", "chromium")
DESKTOP = (1280, 800)
NOTE_ERRORS = """window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));"""


class Browser:
    def __init__(self, folder: Path, cleanups: ExitStack) -> None:
        """Downloads go to the folder. The browser ends when the stack is closed."""
        self.folder = folder
        self.driver = STARTERS[BROWSER](folder, cleanups)
        cleanups.callback(self.driver.quit)
        self.be_desktop()

    def open(self, page: Path, ending: str = "") -> None:
        self.driver.get("about:blank")  # or a change after the `#` would not load the page anew
        self.driver.get(page.as_uri() + ending)
        self.run(NOTE_ERRORS)

    def reload(self) -> None:
        self.driver.refresh()
        self.run(NOTE_ERRORS)

    def run(self, script: str, *arguments: Any) -> Any:
        return self.driver.execute_script(script, *arguments)

    def expose(self, name: str) -> None:
        """In Firefox, `run` sees a constant of the page's scripts only after this."""
        script = "document.head.appendChild(document.createElement('script')).text = arguments[0]"
        self.run(script, f"window.{name} = {name}")

    def text(self, name: str) -> str:
        """What the element of this id shows: nothing if it is hidden."""
        script = """const node = document.getElementById(arguments[0]);
            if (!node.getClientRects().length) return "";
            return node.matches("textarea, input") ? node.value : node.textContent;"""
        return str(self.run(script, name))

    def box(self, name: str) -> dict[str, float]:
        script = "return document.getElementById(arguments[0]).getBoundingClientRect().toJSON()"
        return dict(self.run(script, name))

    def middle_of(self, selector: str) -> Pixel:
        """Scrolls the element into view first."""
        script = """const node = document.querySelector(arguments[0]);
            node.scrollIntoView({block: "nearest"});
            const {x, y, width, height} = node.getBoundingClientRect();
            return width ? [x + width / 2, y + height / 2] : null;"""
        middle = self.run(script, selector)
        assert middle, f"{selector} is hidden"
        return middle[0], middle[1]

    def wait_for(self, condition: str, seconds: float = 60) -> None:
        waiting = WebDriverWait(self.driver, seconds, poll_frequency=0.01)
        waiting.until(lambda _: self.run(f"return {condition}"), condition)

    def downloaded(self, name: str) -> bytes:
        """Waits for the file, and takes it away."""
        path, deadline = self.folder / name, time.monotonic() + 60
        while not (path.exists() and path.stat().st_size):
            assert time.monotonic() < deadline, f"{name} was not downloaded"
            time.sleep(0.02)
        data = path.read_bytes()
        path.unlink()
        return data

    def errors(self) -> list[str]:
        """Uncaught exceptions and any request. Only Chromium tells of those while a page loads."""
        script = """return [...window.faults ?? [], ...performance.getEntriesByType("resource")
            .map((entry) => entry.name).filter((name) => !name.startsWith("blob:"))]"""
        logged = self.driver.get_log("browser") if BROWSER == "chromium" else []
        return [*self.run(script), *(entry["message"] for entry in logged)]

    # ---- Tabs ----

    def tab(self) -> str:
        """The handle of the tab that is being driven."""
        return str(self.driver.current_window_handle)

    def open_tab(self, page: Path, ending: str = "") -> str:
        """Goes to a new tab, with the same screen and localStorage, and returns its handle."""
        # MiniBrowser does not bring a tab back to the front, and a click on a hidden one hangs.
        self.driver.switch_to.new_window("window" if BROWSER == "webkit" else "tab")
        self.fit_screen()
        self.open(page, ending)
        return self.tab()

    def go_to_tab(self, handle: str) -> None:
        self.driver.switch_to.window(handle)
        self.fit_screen()

    def close_other_tabs(self) -> None:
        kept = self.tab()
        for handle in set(self.driver.window_handles) - {kept}:
            self.driver.switch_to.window(handle)
            self.driver.close()
        self.go_to_tab(kept)

    # ---- Screens ----

    def be_window(self, width: int, height: int) -> None:
        """The size is that of the page's viewport."""
        self.screen = width, height, False
        self.fit_screen()

    def be_desktop(self) -> None:
        self.be_window(*DESKTOP)

    def be_phone(self, width: int, height: int) -> None:
        """Only Chromium can act as a phone. The others get a window of that size."""
        self.screen = width, height, True
        self.fit_screen()

    def fit_screen(self) -> None:
        width, height, phone = self.screen
        if BROWSER == "chromium":
            screen = {"width": width, "height": height, "deviceScaleFactor": 2 if phone else 1}
            command = self.driver.execute_cdp_cmd
            command("Emulation.setDeviceMetricsOverride", {**screen, "mobile": phone})
            command("Emulation.setTouchEmulationEnabled", {"enabled": phone})
        else:
            waiting = WebDriverWait(self.driver, 10, poll_frequency=0.05)
            waiting.until(lambda _: self.resize(width, height), f"no window of {width}x{height}")

    def resize(self, width: int, height: int) -> bool:
        """Asks for this size, and tells whether the viewport had it already."""
        if self.run("return [innerWidth, innerHeight]") == [width, height]:
            return True
        across, down = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + across, height + down)
        return False

    # ---- Pointers and keys ----

    def stroke(self, kind: str, strokes: list[list[Pixel]], button: int = 0) -> None:
        """In each stroke a mouse or a finger goes down on the first pixel, and up on the last."""
        actions = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=0)
        pointer = actions.pointer_action
        for first, *rest in strokes:
            pointer.move_to_location(*map(round, first)).pointer_down(button)
            for pixel in rest:
                pointer.move_to_location(*map(round, pixel))
            pointer.pointer_up(button)
        actions.perform()

    def click_at(self, pixels: list[Pixel], button: int = 0) -> None:
        self.stroke("mouse", [[pixel] for pixel in pixels], button)

    def click(self, name: str) -> None:
        self.click_at([self.middle_of(f"#{name}")])

    def drag(self, pixels: list[Pixel]) -> None:
        self.stroke("mouse", [pixels])

    def touch(self, pixels: list[Pixel]) -> None:
        if BROWSER != "webkit":
            self.stroke("touch", [pixels])
            return
        # WebKitGTK's driver has only a mouse, so its events are made to say that they are touches.
        self.run("""window.realPointer = Object.getOwnPropertyDescriptors(PointerEvent.prototype);
            Object.defineProperty(PointerEvent.prototype, "pointerType", {get: () => "touch"})""")
        self.drag(pixels)
        self.run("Object.defineProperties(PointerEvent.prototype, window.realPointer ?? {})")

    def tap(self, pixel: Pixel) -> None:
        """A tap becomes a click a little later."""
        self.run("""window.tapped = false;
            addEventListener("click", () => window.tapped = true, {capture: true, once: true})""")
        self.touch([pixel])
        self.wait_for("window.tapped", seconds=10)

    def press(self, keys: str, holding: str = "") -> None:
        actions = webdriver.ActionChains(self.driver, duration=0)
        for key in holding:
            actions.key_down(key)
        actions.send_keys(keys.replace("\n", webdriver.Keys.RETURN))  # WebKit would drop a "\n"
        for key in holding:
            actions.key_up(key)
        actions.perform()

    def paste(self, text: str) -> None:
        """Copies the text, and presses Ctrl-V."""
        script = """const text = arguments[0];
            document.addEventListener("copy", (event) => {
                event.clipboardData.setData("text/plain", text);
                event.preventDefault();
            }, {once: true})"""
        self.run(script, text)
        self.press("cv", holding=webdriver.Keys.CONTROL)

    def drop(self, files: dict[str, bytes]) -> None:
        """No driver can drag from outside the window, so this sends the event that that would."""
        script = """const dataTransfer = new DataTransfer();
            for (const [name, bytes] of arguments[0])
                dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
            document.dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));"""
        self.run(script, [[name, list(data)] for name, data in files.items()])

    def drop_folder(self, folder: Path) -> None:
        """Only Chromium can drop a real one. The others get entries that stand in for it."""
        if BROWSER == "chromium":
            data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
            for kind in ("dragEnter", "dragOver", "drop"):
                event = {"type": kind, "x": 99, "y": 99, "data": data}
                self.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)
            return
        script = """const entries = arguments[0].map(([name, text]) =>
                ({name, isFile: true, file: (done) => done(new File([text], name))}));
            const createReader = () => ({readEntries: (done) => done(entries.splice(0, 5))});
            DataTransferItem.prototype.webkitGetAsEntry =
                () => ({name: "folder", isDirectory: true, createReader});"""
        self.run(script, [[path.name, path.read_text()] for path in folder.iterdir()])
        self.drop({"folder": b""})


class InBrowser(unittest.TestCase):
    """The tests of a class share a browser. Each must leave no error, and no saved work."""

    folder: Path
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        # Not in /tmp, which a Chromium that is a snap cannot see.
        scratch = tempfile.TemporaryDirectory(dir=Path.cwd(), ignore_cleanup_errors=True)
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cleanups = ExitStack()
        cls.addClassCleanup(cleanups.close)
        cls.browser = Browser(cls.folder, cleanups)

    def tearDown(self) -> None:
        errors = self.browser.errors()
        self.browser.close_other_tabs()
        self.browser.run("localStorage.clear(); sessionStorage.clear()")
        self.browser.be_desktop()
        self.assertEqual(errors, [])

    def shows(self, **texts: str) -> None:
        """An underscore in a name stands for a hyphen in the element's id."""
        shown = {name: self.browser.text(name.replace("_", "-")) for name in texts}
        self.assertEqual(shown, texts)
