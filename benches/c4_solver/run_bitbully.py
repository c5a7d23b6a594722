"""Times bitbully for the benchmark.

Each line in is a position's moves. Each line out is the seconds that it took from an empty table,
and its score. With the argument `opening`, it uses its book, and scores each free column.
"""

import sys
import time

import bitbully  # type: ignore


def main() -> None:
    is_opening = sys.argv[1] == "opening"
    solver = bitbully.BitBully(opening_book="12-ply-dist" if is_opening else None)
    for line in sys.stdin:
        board = bitbully.Board([int(digit) - 1 for digit in line.strip()])
        solver.reset_transposition_table()
        start = time.perf_counter()
        if is_opening:
            columns = solver.score_all_moves(board)
            scores = [columns[column] for column in sorted(columns)]
        else:
            scores = [solver.mtdf(board)]
        print(time.perf_counter() - start, *scores, flush=True)


if __name__ == "__main__":
    main()
