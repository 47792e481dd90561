#!/usr/bin/env python3
"""Run clang-tidy on every source of a build folder. Usage: tidy.py BUILD_FOLDER [SOURCE...]

clang-tidy spends nearly all its time in the standard library's and Qt's headers, so sources that have the same flags
are checked together, in bundles.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
BUNDLE_SIZE = 16
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\} // namespace$", re.M | re.S)
DECLARED_NAME = re.compile(r"^(?!template)\w[^\n(={;]*?(\w+)(?: final)?(?: ?[({=;]| : )", re.M)


@dataclass
class Bundle:
    flags: tuple[str, ...]
    sources: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def local_names(source: Path) -> set[str]:
    """Two sources that declare the same name for themselves cannot share a bundle."""
    text = source.read_text()
    names = {name for block in UNNAMED_NAMESPACE.findall(text) for name in DECLARED_NAME.findall(block)}
    return names | ({"main"} if re.search(r"^int main\(", text, re.M) else set())


def make_bundles(build: Path, wanted: set[Path]) -> list[Bundle]:
    by_flags: dict[tuple[str, ...], list[Bundle]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if build in source.parents or (wanted and source not in wanted):
            continue
        words = shlex.split(entry["command"])
        flags = tuple(words[1 : words.index("-o")])
        names = local_names(source)
        bundles = by_flags[flags]
        bundle = next((b for b in bundles if len(b.sources) < BUNDLE_SIZE and not b.names & names), None)
        if bundle is None:
            bundles.append(bundle := Bundle(flags))
        bundle.sources.append(source)
        bundle.names |= names
    return sorted((b for bundles in by_flags.values() for b in bundles), key=lambda b: -len(b.sources))


def check(sources: list[Path], flags: tuple[str, ...], file: Path) -> bool:
    file.write_text("".join(f'#include "{source}" // NOLINT(bugprone-suspicious-include)\n' for source in sources))
    command = ["clang-tidy-19", "--quiet", f"--config-file={TOP}/.clang-tidy", str(file), "--", *flags, "-w"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if "clang-diagnostic-error" in done.stdout and len(sources) > 1:  # they clash in a way that was not foreseen
        half = len(sources) // 2
        return all([check(sources[:half], flags, file), check(sources[half:], flags, file)])
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    bundles = make_bundles(build, {Path(name).resolve() for name in sys.argv[2:]})
    (build / "tidy").mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(check, b.sources, b.flags, build / "tidy" / f"{i}.cpp") for i, b in enumerate(bundles)]
    failed = sum(not job.result() for job in jobs)
    print(f"clang-tidy: {sum(len(b.sources) for b in bundles)} sources, {failed} of {len(bundles)} bundles with findings")
    return int(failed > 0 or not bundles)


if __name__ == "__main__":
    sys.exit(main())
