"""Times bitbully for the benchmark.

Each line in is a batch of move strings, to be solved in order from an empty table.
Each line out is the seconds that the batch took, and then its scores.
"""

import sys
import time

from bitbully import bitbully_core  # type: ignore


def board_after(moves: str) -> bitbully_core.BoardCore:
    board = bitbully_core.BoardCore()
    for digit in moves:
        board.play(int(digit) - 1)
    return board


def main() -> None:
    solver = bitbully_core.BitBullyCore()
    for line in sys.stdin:
        boards = [board_after(moves) for moves in line.split()]
        solver.resetTranspositionTable()
        start = time.perf_counter()
        scores = [solver.mtdf(board, 0) for board in boards]
        print(time.perf_counter() - start, *scores, flush=True)


if __name__ == "__main__":
    main()
