"""PyInstaller cannot see what ctypes loads, so this names the libraries and their notices."""

from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

from exactmirrors._library import _location

binaries = [(str(file), "exactmirrors") for file in Path(_location()).parent.glob("*.so*")]
datas = copy_metadata("exactmirrors")
