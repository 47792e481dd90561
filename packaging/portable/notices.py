"""The licences of what the portable bundle carries, and where its sources are, from Debian's records."""

import os
import shutil
import subprocess
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
# What Debian 12 unpacks rather than installs; see packaging/cmake/SyntaxHighlighting.cmake.
UNPACKED = {"libKSyntaxHighlighting.so.9": "qtcreator"}


class BundleError(Exception):
    pass


class Package(NamedTuple):
    name: str
    source: str
    version: str  # of the source


def output_of(*command: str | Path) -> str:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LD_")} | {"LC_ALL": "C"}
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=environment).stdout


def licences_of(libraries: list[Path]) -> dict[Path, str]:
    """Refuses a library that licences.txt lacks, so that none which is only under the GPL slips in."""
    lines = (HERE / "licences.txt").read_text().splitlines()
    rows = [line.split(": ") for line in lines if line and not line.startswith("#")]
    found = {
        path: licence
        for path in libraries
        for licence, patterns in rows
        if any(fnmatchcase(path.name.split(".so")[0], pattern) for pattern in patterns.split())
    }
    if unknown := [path.name for path in libraries if path not in found]:
        raise BundleError(f"read the licences of {', '.join(unknown)}, and list them in {HERE / 'licences.txt'}")
    return found


def owners_of(files: set[Path]) -> dict[Path, str]:
    """The installed package of each. dpkg knows a file below /usr/lib by that path, or by the one below /lib."""
    names = {name for file in files for name in (str(file.resolve()), str(file.resolve()).removeprefix("/usr"))}
    listing = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True, check=False).stdout
    owner = {path: package for package, _, path in (line.partition(": ") for line in listing.splitlines())}
    found = {}
    for file in files:
        path = str(file.resolve())
        package = owner.get(path) or owner.get(path.removeprefix("/usr"))
        if not package or " " in package:
            raise BundleError(f"{file} does not belong to one Debian package, so its licence is not known")
        found[file] = package
    return found


def installed(name: str) -> Package:
    return Package(*output_of("dpkg-query", "-W", "-f", "${Package} ${source:Package} ${source:Version}", name).split())


def write_notices(top: Path, origins: dict[Path, Path], libraries: list[Path]) -> None:
    """`origins` gives each foreign file's place on this system, and `libraries` are those that hold code."""
    licences = licences_of(libraries)
    folder = top / "share/doc/flakescope/licences"
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    owners = owners_of({origin for origin in origins.values() if origin.name not in UNPACKED})
    packages = {name: installed(name) for name in set(owners.values())}
    for package in packages.values():
        shutil.copy(f"/usr/share/doc/{package.name}/copyright", folder / package.name)

    contents: dict[Package, set[str]] = defaultdict(set)
    for path, origin in origins.items():
        if origin.name in UNPACKED:  # the installation has brought its notice
            package = Package("ksyntaxhighlighting", UNPACKED[origin.name], "of this Debian release")
        else:
            package = packages[owners[origin]]
        part = path.relative_to(top / "lib/portable").parts[0]
        contents[package].add(f"`{path.name}` ({licences[path]})" if path in licences else f"`{part}/`")
    rows = [
        f"| [{package.name}]({package.name}) | {package.source} {package.version} | {', '.join(sorted(files))} |\n"
        for package, files in sorted(contents.items())
    ]
    release = Path("/etc/debian_version").read_text().strip()
    (folder / "README.md").write_text((HERE / "licences.md.in").read_text().replace("@RELEASE@", release) + "".join(rows))
