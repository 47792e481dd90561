#!/usr/bin/env python3
"""Make the portable bundle of a build, on Debian. Usage: make.py BUILD_FOLDER

The bundle is what `cmake --install` gives, with a launcher in the place of each program, and with lib/portable: the
programs, every library that they load down to the C library and its loader, Qt's plug-ins, fonts and keyboard data.
"""

import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from os.path import relpath
from pathlib import Path

sys.dont_write_bytecode = True
from notices import HERE, BundleError, output_of, write_notices

# The window paints in software; egl.c says why one is for EGL.
QT_PLUGINS = (
    "platforms/libqoffscreen.so",
    "platforms/libqxcb.so",
    "platforms/libqwayland-generic.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "wayland-decoration-client/libbradient.so",
    "wayland-graphics-integration-client/libqt-plugin-wayland-egl.so",
    "wayland-shell-integration/libxdg-shell.so",
)
FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")
OWN_SOURCES = ("launcher.c", "preload.c", "egl.c", "hidden.h")
COMPILE = ("gcc", "-std=c2x", "-O2", "-s", "-Wall", "-Wextra", "-Wshadow", "-Wconversion")


class Bundle:
    def __init__(self, top: Path) -> None:
        self.top = top
        self.runtime = top / "lib/portable"
        self.origins: dict[Path, Path] = {}  # of each file that is not flakescope's own

    def take(self, source: Path, place: str) -> None:
        """Copies a file or folder of the system to a place below lib/portable."""
        if source.is_dir():
            for entry in sorted(source.iterdir()):
                self.take(entry, f"{place}/{entry.name}")
            return
        target = self.runtime / place
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)
        self.origins[target] = source

    def elf_files(self) -> list[Path]:
        return [path for path in sorted(self.top.rglob("*")) if not path.is_symlink() and is_elf(path)]


def is_elf(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def loader_of(path: Path) -> Path | None:
    found = re.search(r"program interpreter: (.+)\]", output_of("readelf", "--program-headers", path))
    return Path(found[1]) if found else None


def libraries_of(path: Path) -> dict[str, Path]:
    """All that it loads, also through other libraries, by the names that the loader looks for."""
    listing = output_of("ldd", path)
    if missing := re.findall(r"(\S+) => not found", listing):
        raise BundleError(f"{path.name} needs {', '.join(missing)}, which this system lacks")
    return {name: Path(place) for name, place in re.findall(r"^\t([^/\s]+) => (.+) \(0x", listing, re.MULTILINE)}


def add_modules_and_data(bundle: Bundle) -> None:
    """What is opened by name while a program runs, and so shows in no list of libraries."""
    system = Path("/usr/lib", output_of("gcc", "-print-multiarch").strip())
    for plugin in QT_PLUGINS:
        bundle.take(system / "qt6/plugins" / plugin, f"plugins/{plugin}")
    bundle.take(system / "libXcursor.so.1", "libraries/libXcursor.so.1")
    bundle.take(system / "gconv/UTF-16.so", "gconv/UTF-16.so")
    for font in FONTS:
        bundle.take(Path("/usr/share/fonts/truetype/dejavu", font), f"fonts/{font}")
    for part in ("compat", "keycodes", "rules", "symbols", "types"):
        bundle.take(Path("/usr/share/X11/xkb", part), f"xkb/{part}")
    bundle.take(Path("/usr/share/X11/locale"), "compose")
    shutil.copy(HERE / "gconv-modules", bundle.runtime / "gconv")
    shutil.copy(HERE / "fonts.conf", bundle.runtime)
    shutil.copy(HERE / "qt.conf", bundle.runtime)  # Qt looks beside /proc/self/exe, which is the loader


def add_libraries(bundle: Bundle, loader: Path) -> None:
    bundle.take(loader, loader.name)
    needed = {name: path for file in bundle.elf_files() for name, path in libraries_of(file).items()}
    for name, path in sorted(needed.items()):
        bundle.take(path, f"libraries/{name}")
        if path.resolve().is_relative_to(bundle.top):  # the installation's private copy
            path.unlink()
    preloaded = bundle.runtime / "libraries/libflakescope-portable.so"
    output_of(*COMPILE, "-shared", "-fPIC", HERE / "preload.c", HERE / "egl.c", "-o", preloaded)


def replace_by_launcher(bundle: Bundle, program: Path, loader: Path) -> None:
    for folder in ("programs", "loaders"):
        (bundle.runtime / folder).mkdir(exist_ok=True)
    program.rename(bundle.runtime / "programs" / program.name)
    (bundle.runtime / "loaders" / program.name).symlink_to(f"../{loader.name}")
    definitions = (f'-DPROGRAM="{program.name}"', f'-DRUNTIME="{relpath(bundle.runtime, program.parent)}"')
    output_of(*COMPILE, "-static", *definitions, HERE / "launcher.c", "-o", program)


def assemble(build: Path, top: Path) -> None:
    output_of("cmake", "--install", build, "--prefix", top, "--strip")
    bundle = Bundle(top)
    programs = {path: loader for path in bundle.elf_files() if (loader := loader_of(path))}
    loader = programs.get(top / "bin/flakescope")
    if not loader:
        raise BundleError(f"{build} does not install bin/flakescope; the bundle needs a build with Qt")
    add_modules_and_data(bundle)
    add_libraries(bundle, loader)
    for program in programs:
        replace_by_launcher(bundle, program, loader)
    (bundle.runtime / "source").mkdir()
    for name in OWN_SOURCES:
        shutil.copy(HERE / name, bundle.runtime / "source")
    write_notices(top, bundle.origins, [path for path in bundle.elf_files() if path in bundle.origins])


def for_anyone(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = "root"
    entry.mode = 0o755 if entry.mode & 0o100 else 0o644
    return entry


def make(build: Path) -> Path:
    version = output_of(build / "bin/flakescope-cli", "--version").split()[-1]
    name = f"flakescope-{version}-portable"
    archive = build / f"{name}.tar.gz"  # a minimal system has no xz
    with tempfile.TemporaryDirectory(dir=build) as scratch:
        top, packed = Path(scratch, name), Path(scratch, archive.name)
        assemble(build, top)
        with tarfile.open(packed, "w:gz", compresslevel=6) as tar:
            tar.add(top, name, filter=for_anyone)
        packed.replace(archive)
    return archive


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        print(make(Path(sys.argv[1]).resolve()))
    except (BundleError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"the portable bundle cannot be made: {error}")
