"""Just enough of the WebDriver protocol to drive headless Chromium, over loopback."""

import http.client
import json
import re
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any

SHIFT, CONTROL, ENTER = "\ue008", "\ue009", "\ue007"
LEFT, UP, RIGHT, DOWN = "\ue012", "\ue013", "\ue014", "\ue015"
FLAGS = [
    "--headless=new",
    "--no-sandbox",  # Chromium has none for root or in most containers
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
    "--window-size=1280,900",
]


class Browser:
    def __init__(self, folder: Path) -> None:
        """The profile, the driver's log and downloads go to the folder."""
        driver = shutil.which("chromedriver")
        if not driver:
            raise RuntimeError("no chromedriver: install the packages chromium and chromium-driver")
        log = folder / "driver.log"
        with log.open("w") as stream:
            self.driver = subprocess.Popen([driver, "--port=0"], stdout=stream, stderr=stream)
        try:
            self.connection = http.client.HTTPConnection("127.0.0.1", self.port(log), timeout=120)
            options = {
                "args": [*FLAGS, f"--user-data-dir={folder / 'profile'}"],
                "prefs": {"download.default_directory": str(folder)},
            }
            wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
            self.session = "/session"
            self.session += "/" + self.call("", capabilities={"alwaysMatch": wanted})["sessionId"]
        except BaseException:
            self.driver.kill()
            raise

    def port(self, log: Path) -> int:
        while self.driver.poll() is None:
            if found := re.search(r"successfully on port (\d+)\.", log.read_text()):
                return int(found[1])
            time.sleep(0.02)
        raise RuntimeError(f"chromedriver did not start: {log.read_text()}")

    def call(self, path: str, method: str = "POST", **body: Any) -> Any:
        payload = json.dumps(body).encode() if method == "POST" else None
        self.connection.request(method, self.session + path, payload)
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise RuntimeError(f"{path}: {value['message']}")
        return value

    def close(self) -> None:
        try:
            self.call("", "DELETE")
        finally:
            self.connection.close()
            self.driver.terminate()
            self.driver.wait()

    def open(self, page: Path) -> None:
        self.call("/url", url=page.as_uri())

    def run(self, script: str, *arguments: Any) -> Any:
        return self.call("/execute/sync", script=script, args=arguments)

    def text(self, name: str) -> str:
        """What the element of this id shows: nothing if it is hidden."""
        script = """const node = document.getElementById(arguments[0]);
            if (!node.getClientRects().length) return "";
            return node.type === "textarea" ? node.value : node.textContent;"""
        return str(self.run(script, name))

    def box(self, name: str) -> dict[str, float]:
        script = "return document.getElementById(arguments[0]).getBoundingClientRect().toJSON()"
        return dict(self.run(script, name))

    def click_at(self, pixels: list[tuple[float, float]], button: int = 0) -> None:
        steps: list[dict[str, Any]] = []
        for x, y in pixels:
            steps.append({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0})
            steps += [{"type": kind, "button": button} for kind in ("pointerDown", "pointerUp")]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def send(self, command: str, **parameters: Any) -> Any:
        """A command of the DevTools protocol."""
        return self.call("/goog/cdp/execute", cmd=command, params=parameters)

    def be_phone(self, width: int, height: int) -> None:
        screen = {"width": width, "height": height, "deviceScaleFactor": 2, "mobile": True}
        self.send("Emulation.setDeviceMetricsOverride", **screen)
        self.send("Emulation.setTouchEmulationEnabled", enabled=True)

    def be_desktop(self) -> None:
        self.send("Emulation.clearDeviceMetricsOverride")
        self.send("Emulation.setTouchEmulationEnabled", enabled=False)

    def touch(self, pixels: list[tuple[float, float]]) -> None:
        """A fingertip goes down on the first pixel, and moves through the others."""
        for step, (x, y) in enumerate(pixels):
            finger = {"x": x, "y": y, "radiusX": 12, "radiusY": 12}
            kind = "touchMove" if step else "touchStart"
            self.send("Input.dispatchTouchEvent", type=kind, touchPoints=[finger])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def drag(self, pixels: list[tuple[float, float]]) -> None:
        """As `touch`, with the mouse."""
        first, *rest = (
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in pixels
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        steps = [first, down, *rest, up]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def paste(self, text: str) -> None:
        """Copies the text, and presses Ctrl-V."""
        script = """document.addEventListener("copy", (event) => {
            event.clipboardData.setData("text/plain", arguments[0]);
            event.preventDefault();
        }, {once: true})"""
        self.run(script, text)
        self.press("cv", holding=CONTROL)

    def wait_for(self, condition: str) -> None:
        deadline = time.monotonic() + 30
        while not self.run(f"return {condition}"):
            if time.monotonic() > deadline:
                raise TimeoutError(condition)
            time.sleep(0.01)

    def click(self, name: str) -> None:
        box = self.box(name)
        self.click_at([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    def press(self, keys: str, holding: str = "") -> None:
        strokes = [("keyDown", key) for key in holding]
        strokes += [(kind, key) for key in keys for kind in ("keyDown", "keyUp")]
        strokes += [("keyUp", key) for key in holding]
        steps = [{"type": kind, "value": key} for kind, key in strokes]
        self.call("/actions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])

    def errors(self) -> list[str]:
        """Uncaught exceptions and refused requests since the last call."""
        return [entry["message"] for entry in self.call("/se/log", type="browser")]
