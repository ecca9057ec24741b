"""Starts each browser under Selenium, unseen, with its settings and downloads in a given folder."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.remote.file_detector import UselessFileDetector

CHROMIUM_FLAGS = [
    "--headless=new",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
]
# The toolbar would keep MiniBrowser wider than a phone, and each download would shorten the page.
MINIBROWSER_STYLE = """* { min-width: 0; padding: 0 }
    infobar box { margin: -10000px }"""


def installed(*names: str) -> str:
    """Without a path to its driver, Selenium would try to download one."""
    for path in filter(None, map(shutil.which, names)):
        return path
    raise RuntimeError(f"{names[0]} is not installed")


def start_chromium(folder: Path, _cleanups: ExitStack) -> Any:
    options = webdriver.ChromeOptions()
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # Chromium has none for root
    for flag in [*CHROMIUM_FLAGS, *as_root, f"--user-data-dir={folder / 'profile'}"]:
        options.add_argument(flag)
    preferences = {
        "download.default_directory": str(folder),
        "profile.default_content_setting_values.automatic_downloads": 1,
    }
    options.add_experimental_option("prefs", preferences)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    service = webdriver.chrome.service.Service(installed("chromedriver"))
    return webdriver.Chrome(service=service, options=options)


def start_firefox(folder: Path, _cleanups: ExitStack) -> Any:
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    # Without this style sheet, its window cannot be as narrow as a phone.
    (folder / "profile/chrome").mkdir(parents=True)
    (folder / "profile/chrome/userChrome.css").write_text(":root, * { min-width: 0 !important }")
    options.set_preference("toolkit.legacyUserProfileCustomizations.stylesheets", True)
    options.add_argument("-profile")
    options.add_argument(str(folder / "profile"))
    options.binary_location = installed("firefox-esr", "firefox")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    log = str(folder / "driver.log")
    service = webdriver.firefox.service.Service(installed("geckodriver"), log_path=log)
    return webdriver.Firefox(service=service, options=options)


def start_display(cleanups: ExitStack) -> str:
    """Returns the name of a new X display. Xvfb prints its number once it is ready."""
    command = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24"]
    server = cleanups.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    cleanups.callback(server.terminate)
    assert server.stdout
    number = server.stdout.readline().strip()
    assert number, "Xvfb did not start"
    return f":{number}"


def start_webkit(folder: Path, cleanups: ExitStack) -> Any:
    """The driver starts WebKitGTK's MiniBrowser, which has no headless mode."""
    profile = folder / "profile"
    (profile / "gtk-3.0").mkdir(parents=True)
    (profile / "gtk-3.0/gtk.css").write_text(MINIBROWSER_STYLE)
    (profile / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{folder}"\n')
    environment = {
        **os.environ,
        **{f"XDG_{kind}_HOME": str(profile) for kind in ("CONFIG", "CACHE", "DATA")},
        "DISPLAY": start_display(cleanups),
        "GDK_BACKEND": "x11",
    }
    service = webdriver.webkitgtk.service.Service(
        installed("WebKitWebDriver"), log_path=str(folder / "driver.log"), env=environment
    )
    service.start()
    cleanups.callback(service.stop)
    # Selenium's own class for WebKitGTK takes no environment.
    no_uploads = UselessFileDetector()
    return webdriver.Remote(service.service_url, options=ArgOptions(), file_detector=no_uploads)


STARTERS = {"chromium": start_chromium, "firefox": start_firefox, "webkit": start_webkit}
