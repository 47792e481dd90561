#!/usr/bin/env python3
"""Time flakescope beside ripgrep on synthetic workloads, check its answers, and print the ratios.

The workloads are written once into FOLDER: about 3 GB, and 14 GB more with --scaling.
"""

import argparse
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from stacks import cost_of_stacks

HERE = Path(__file__).resolve().parent
WORKLOADS = ["chatty", "dense", "single", "many", "colours", "ci"]
LNAV_SECONDS = 60


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_once(command: list[str | Path]) -> Cost:
    start, cpu_start = time.perf_counter(), children_cpu_seconds()
    # GNU time reports the peak: a child of this process would start out with this process's own.
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return Cost(time.perf_counter() - start, children_cpu_seconds() - cpu_start, int(done.stderr.split()[-1]) / 1024)


def measure(commands: list[list[str | Path]], repeats: int) -> list[Cost]:
    """For each command, the median time after a run that warms the page cache, and the largest peak of memory.

    The commands take turns, so that a machine whose speed drifts treats them alike.
    """
    rounds = [[run_once(command) for command in commands] for _ in range(repeats + 1)][1:]
    return [
        Cost(median(c.seconds for c in costs), median(c.cpu_seconds for c in costs), max(c.megabytes for c in costs))
        for costs in zip(*rounds)
    ]


def write_crashy(folder: Path, scale: float) -> None:
    """5,000 crashed runs in 500 groups, and as many that pass."""
    rng = random.Random(1)
    (folder / "logs").mkdir(parents=True)
    runs = {}
    for index in range(int(10_000 * scale)):
        bug = index // 2 % int(500 * scale)
        tests = [f"Store.case_{n}" for n in rng.sample(range(30), 30)]
        victim = f"Store.case_{bug % 30}" if index % 2 else None
        lines = ["[==========] Running 30 tests from 1 test suite."]
        for test in tests:
            lines.append(f"[ RUN      ] {test}")
            if test == victim:
                lines.append("*** SIGSEGV received at time=1900000000 on cpu 1 ***")
                lines += [f"    @     0x4011aa  64  {name}()" for name in (f"bug{bug}", f"caller{bug}", "testing::Test::Run")]
                break
            lines.append(f"[       OK ] {test} (1 ms)")
        else:
            lines += ["[==========] 30 tests from 1 test suite ran. (30 ms total)", "[  PASSED  ] 30 tests."]
        (folder / "logs" / f"trial{index}.log").write_text("\n".join(lines) + "\n")
        runs[f"trial{index}.log"] = {
            "outcome": "crashed" if victim else "passed",
            "passed": tests.index(victim) if victim else 30,
            "crashes": [{"signal": "SIGSEGV", "test": victim}] if victim else [],
        }
    (folder / "expected.json").write_text(json.dumps({"runs": runs}))


def workload(folder: Path, name: str, scale: float = 1) -> Path:
    top = folder if scale == 1 else folder / f"x{scale:g}"
    if not (top / name / "expected.json").exists():
        print(f"writing {top / name}", file=sys.stderr)
        if name == "crashy":
            write_crashy(top / name, scale)
        else:
            subprocess.run([sys.executable, HERE / "make-workloads", top, "--scale", str(scale), name], check=True)
    return top / name / "logs"


def check_answers(cli: Path, logs: Path) -> None:
    report = json.loads(subprocess.run([cli, "report", "--format", "json", logs], stdout=subprocess.PIPE, check=True).stdout)
    found = {
        run["path"]: (run["outcome"], run["counts"]["passed"], [(c["signal"], c["test"]) for c in run["crashes"]])
        for run in report["runs"]
    }
    for path, run in json.loads((logs.parent / "expected.json").read_text())["runs"].items():
        if found.get(path) != (run["outcome"], run["passed"], [(c["signal"], c["test"]) for c in run["crashes"]]):
            sys.exit(f"{logs / path} was misread: {found.get(path)}")


def time_lnav(logs: Path) -> str:
    start = time.perf_counter()
    try:
        command: list[str | Path] = ["lnav", "-n", "-c", ";select count(*) from all_logs", logs]
        subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=LNAV_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return f"over {LNAV_SECONDS} s"
    return f"{time.perf_counter() - start:.1f} s"


def ripgrep(logs: Path) -> list[str | Path]:
    return ["rg", "-a", "-c", "-F", "--no-ignore", "-f", HERE / "markers.txt", logs]


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def checked_workloads(cli: Path, folder: Path) -> dict[str, Path]:
    inputs = {name: workload(folder, name) for name in WORKLOADS}
    for logs in inputs.values():
        check_answers(cli, logs)
    return inputs


def with_ten_copies(logs: Path, folder: Path) -> dict[str, Path]:
    copies = folder / "copies"
    shutil.rmtree(copies, ignore_errors=True)
    for index in range(10):
        shutil.copytree(logs, copies / str(index))
    return {logs.name: logs, "ten copies": copies}


def start_up(cli: Path, folder: Path) -> None:
    small = min(workload(folder, "many").iterdir())
    commands: dict[str, list[str | Path]] = {"`--version`": [cli, "--version"], "`report` on one small log": [cli, "report", small]}
    for name, command in commands.items():
        times = []
        for _ in range(101):
            start = time.perf_counter()
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            times.append(time.perf_counter() - start)
        print(f"{name}: {median(times) * 1000:.1f} ms")


def beside_ripgrep(cli: Path, inputs: dict[str, Path], repeats: int) -> None:
    row("workload", "ripgrep", "`report --no-suspects`", "`report`", "peak memory", "lnav")
    row(*["---"] * 6)
    for name, logs in inputs.items():
        grep, *costs = measure([ripgrep(logs), [cli, "report", "--no-suspects", logs], [cli, "report", logs]], repeats)
        times = [f"{cost.seconds:.2f} s ({cost.seconds / grep.seconds:.1f}×)" for cost in costs]
        lnav = time_lnav(logs) if shutil.which("lnav") and name != "many" else "not run"
        row(name, f"{grep.seconds:.3f} s", *times, f"{max(cost.megabytes for cost in costs):.0f} MB", lnav)


def logdiff_beside_ripgrep(cli: Path, folder: Path, repeats: int) -> None:
    logs = workload(folder, "pair")
    command: list[str | Path] = [cli, "logdiff", "--format", "json", logs / "bad.log", logs / "good.log"]
    answer = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    expected = json.loads((logs.parent / "expected.json").read_text())
    found = {key: [line["text"] for line in answer[key]] for key in ("added", "missing")}
    if any(expected[key] not in texts for key, texts in found.items()) or sum(map(len, found.values())) > 6:
        sys.exit(f"logdiff is wrong about {logs}: {found}")
    grep, cost = measure([ripgrep(logs), command], repeats)
    row("workload", "ripgrep", "`logdiff`", "peak memory")
    row(*["---"] * 4)
    row("pair", f"{grep.seconds:.3f} s", f"{cost.seconds:.2f} s ({cost.seconds / grep.seconds:.1f}×)", f"{cost.megabytes:.0f} MB")


def against(cli: Path, other: Path, folder: Path, repeats: int) -> None:
    row("workload", "time", "the other's", "ratio", "CPU", "the other's", "ratio")
    row(*["---"] * 7)
    inputs = checked_workloads(cli, folder)
    inputs["one small log"] = min(inputs["many"].iterdir())
    for name, logs in inputs.items():
        for options in (["--no-suspects"], []):
            ours, theirs = measure([[program, "report", *options, logs] for program in (cli, other)], repeats)
            pairs = [(ours.seconds, theirs.seconds), (ours.cpu_seconds, theirs.cpu_seconds)]
            row(" ".join([name, *options]), *(cell for a, b in pairs for cell in (f"{a:.3f} s", f"{b:.3f} s", f"{a / b:.2f}")))


def scaling(cli: Path, folder: Path, repeats: int) -> None:
    row("workload", "a tenth", "full size", "ten times")
    row(*["---"] * 4)
    for name in [*WORKLOADS, "crashy"]:
        sizes = [workload(folder, name, scale) for scale in (0.1, 1, 10)[: 3 if name in ("chatty", "many", "ci") else 2]]
        for logs in sizes:
            check_answers(cli, logs)
        for options in (["--no-suspects"], []):
            costs = measure([[cli, "report", *options, logs] for logs in sizes], repeats)
            cells = [f"{cost.seconds:.3f} s, {cost.megabytes:.0f} MB" for cost in costs]
            row(" ".join([name, *options]), *cells, *["not run"] * (3 - len(cells)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--folder", type=Path, default=Path("build/workloads"))
    parser.add_argument("--repeats", type=int, default=9)
    parser.add_argument("--cli", type=Path, default=Path("build/bin/flakescope-cli"), help="the program to time")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--scaling", action="store_true", help="time a tenth of each workload, and ten times, instead")
    instead.add_argument("--logs", type=Path, metavar="FOLDER", help="time it on your own logs, and on ten copies, instead")
    instead.add_argument("--against", type=Path, metavar="PATH", help="time it in turns with another flakescope-cli instead")
    instead.add_argument("--symbols", action="store_true", help="time `report --symbols` against a large library instead")
    instead.add_argument("--stacks", action="store_true", help="time `repeat` with and without --stacks instead")
    instead.add_argument("--amplify", action="store_true", help="run `amplify` on programs with planted bugs instead")
    instead.add_argument("--history", action="store_true", help="time recording and opening 100,000 runs instead")
    args = parser.parse_args()
    cli = args.cli.absolute()
    print(f"{os.cpu_count()} processors\n")
    if args.scaling:
        scaling(cli, args.folder, args.repeats)
    elif args.symbols or args.history:
        options = ["--cli", cli, "--folder", args.folder, "--repeats", str(args.repeats)]
        subprocess.run([sys.executable, HERE / ("symbols.py" if args.symbols else "history.py"), *options], check=True)
    elif args.stacks:
        cost_of_stacks(cli, args.repeats)
    elif args.amplify:
        subprocess.run([sys.executable, HERE / "amplify.py", "--cli", cli], check=True)
    elif args.logs:
        beside_ripgrep(cli, with_ten_copies(args.logs, args.folder), args.repeats)
    elif args.against:
        against(cli, args.against.absolute(), args.folder, args.repeats)
    else:
        beside_ripgrep(cli, checked_workloads(cli, args.folder), args.repeats)
        print(flush=True)
        start_up(cli, args.folder)
        print(flush=True)
        logdiff_beside_ripgrep(cli, args.folder, args.repeats)
        print(flush=True)
        subprocess.run([cli.with_name("bench-window"), *(workload(args.folder, name) for name in WORKLOADS)], check=True)


if __name__ == "__main__":
    main()
