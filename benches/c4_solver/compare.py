"""Times `zapgames c4 solve` beside an older build of it, and its opening beside bitbully's.

Times are CPU time on one thread, with the default 64 MiB. The programs take turns, and must give
the same scores. Ours are timed as whole processes; bitbully's start and its book's loading are not.
"""

import argparse
import random
import resource
import subprocess
import time
from pathlib import Path
from statistics import mean, median

# A name, how many of its positions are timed, and how many of them share a process and its table.
PONS_SETS = [
    ("L3_R1", 1000, 1000),
    ("L2_R1", 1000, 1000),
    ("L1_R1", 1000, 1000),
    ("L2_R2", 1000, 1000),
    ("L1_R2", 300, 1),
    ("L1_R3", 100, 1),
]
# A set that is solved in one process is so quick that it counts the median of this many runs.
SHORT_RUNS = 9
# Columns, rows, and the moves played.
WIDE_BOARDS = [(8, 8, 24), (9, 7, 24), (10, 6, 22)]
# A wide position counts if the older program's search takes between these times, in seconds.
WIDE_SECONDS = (0.2, 3)


def makes_four(board: list[list[int]], column: int, player: int) -> bool:
    """Whether a piece dropped in `column` would win."""

    def run(right: int, up: int) -> int:
        for length in range(3):
            x = column + right * (length + 1)
            y = len(board[column]) + up * (length + 1)
            if not (
                0 <= x < len(board) and 0 <= y < len(board[x]) and board[x][y] == player
            ):
                return length
        return 3

    ways = [(0, 1), (1, 0), (1, 1), (1, -1)]
    return any(run(right, up) + run(-right, -up) >= 3 for right, up in ways)


def random_game(
    generator: random.Random, columns: int, rows: int, length: int
) -> list[int]:
    """Columns from 0, picked evenly from those that are free and do not end the game."""
    while True:
        board: list[list[int]] = [[] for _ in range(columns)]
        moves: list[int] = []
        while len(moves) < length:
            player = len(moves) % 2
            free = [column for column in range(columns) if len(board[column]) < rows]
            choices = [
                column for column in free if not makes_four(board, column, player)
            ]
            if not choices:
                break
            moves.append(generator.choice(choices))
            board[moves[-1]].append(player)
        else:
            return moves


def written(moves: list[int], separator: str = "") -> str:
    return separator.join(str(column + 1) for column in moves)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def solve(program: str, options: str, positions: list[str]) -> tuple[float, str]:
    """The seconds that a new process takes, and its answers."""
    command = [program, "c4", "solve", "--threads", "1", *options.split()]
    start = children_seconds()
    answers = subprocess.check_output(command, input="\n".join(positions), text=True)
    return children_seconds() - start, answers


def check(answers: str, expected: str) -> None:
    if answers.split() != expected.split():
        raise SystemExit(f"different answers:\n{answers}\n{expected}")


def opening(arguments: argparse.Namespace) -> None:
    import bitbully  # type: ignore

    peer = bitbully.BitBully(opening_book="12-ply-dist")
    programs = {"ours": arguments.program, "older": arguments.older}
    programs = {name: program for name, program in programs.items() if program}
    names = [*programs, "bitbully"]
    print(
        f"\nAll columns of {arguments.count} random positions of each length: mean and worst ms"
    )
    print("moves" + "".join(f"{name:>18}" for name in names))

    def print_row(label: object, times: dict[str, list[float]]) -> None:
        cells = (
            f"{mean(times[name]) * 1000:10.1f}{max(times[name]) * 1000:8.0f}"
            for name in names
        )
        print(f"{label:>5}" + "".join(cells), flush=True)

    totals: dict[str, list[float]] = {name: [] for name in names}
    for length in range(1, 13):
        generator = random.Random(length)
        times: dict[str, list[float]] = {name: [] for name in names}
        for _ in range(arguments.count):
            moves = random_game(generator, 7, 6, length)
            peer.reset_transposition_table()
            start = time.process_time()
            scores = peer.score_all_moves(bitbully.Board(moves))
            times["bitbully"].append(time.process_time() - start)
            expected = [written(moves)] + [
                str(scores.get(column, "-")) for column in range(7)
            ]
            for name, program in programs.items():
                seconds, answers = solve(program, "--all-columns", [written(moves)])
                check(answers, " ".join(expected))
                times[name].append(seconds)
        print_row(length, times)
        for name in names:
            totals[name] += times[name]
    print_row("all", totals)
    if arguments.older:
        print(f"older / ours: {mean(totals['older']) / mean(totals['ours']):.1f}")


def print_ratio(name: str, count: int, ours: float, older: float) -> None:
    print(
        f"{name:>6} {count:9} {ours:9.3f} {older:9.3f} {older / ours:13.2f}", flush=True
    )


def classic(arguments: argparse.Namespace) -> None:
    print("\n7x6 with no book\n   set positions   ours, s  older, s  older / ours")
    for name, count, batch_size in PONS_SETS:
        lines = (arguments.sets / f"Test_{name}").read_text().splitlines()[:count]
        totals = [0.0, 0.0]
        for start in range(0, count, batch_size):
            batch = lines[start : start + batch_size]
            positions = [line.split()[0] for line in batch]
            times: list[list[float]] = [[], []]
            for _ in range(SHORT_RUNS if batch_size > 1 else 1):
                for index, program in enumerate([arguments.program, arguments.older]):
                    seconds, answers = solve(program, "--no-book", positions)
                    check(answers, "\n".join(batch))
                    times[index].append(seconds)
            totals = [total + median(runs) for total, runs in zip(totals, times)]
        print_ratio(name, count, *totals)


def wide(arguments: argparse.Namespace) -> None:
    print("\nBoards past 64 bits\n board positions   ours, s  older, s  older / ours")
    shortest, longest = WIDE_SECONDS
    for columns, rows, length in WIDE_BOARDS:
        generator = random.Random(length)
        size = f"--columns {columns} --rows {rows}"
        ours: list[float] = []
        older: list[float] = []
        while len(ours) < arguments.count:
            position = [written(random_game(generator, columns, rows, length), ",")]
            seconds, expected = solve(
                arguments.older, f"{size} --time-limit {longest}", position
            )
            if seconds >= shortest and "unknown" not in expected:
                older.append(seconds)
                seconds, answers = solve(arguments.program, size, position)
                check(answers, expected)
                ours.append(seconds)
        print_ratio(f"{columns}x{rows}", len(ours), sum(ours), sum(older))


def main() -> None:
    parts = {"opening": opening, "classic": classic, "wide": wide}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("program", help="the zapgames to time")
    parser.add_argument(
        "older", nargs="?", help="an older zapgames; optional for the opening"
    )
    parser.add_argument(
        "--count", type=int, default=15, help="random positions for each row"
    )
    parser.add_argument(
        "--sets", type=Path, help="for classic: the folder of Pascal Pons's sets"
    )
    arguments = parser.parse_args()
    if arguments.part != "opening" and not arguments.older:
        parser.error(f"{arguments.part} needs an older program")
    if arguments.part == "classic" and not arguments.sets:
        parser.error("classic needs --sets")
    parts[arguments.part](arguments)


if __name__ == "__main__":
    main()
