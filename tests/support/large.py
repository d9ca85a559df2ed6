"""Large inputs for the tests of limits and the benchmark of scaling.

    large.py battle GAME COLUMNS ROWS UNITS     a scenario, with UNITS a side
    large.py nested DEPTH                       a reply's body that says "pass", that deep in parts
    large.py padded BYTES                       the same with a photograph, up to about that size
"""

import sys


def fronts(columns: int, rows: int, units: int) -> list[tuple[int, int, str]]:
    """Side, number and cell of each unit, in two lines that face each other mid-map."""
    places = []
    for side, start, away in (1, columns // 2, -1), (2, columns // 2 + 1, 1):
        for number in range(units):
            column, row = start + away * (number // rows), number % rows + 1
            places.append((side, number, f"{column:02}{row:02}"))
    return places


def battle(game: str, columns: int, rows: int, units: int) -> str:
    ground = [["."] * columns for _ in range(rows)]
    places = fronts(columns, rows, units)
    head = "[map]\n"
    if game == "capitals":
        ground[0][0], ground[-1][-1] = "1", "2"
        forces = [f"{side} {chr(ord('A') + n % 26)} {cell} 5" for side, n, cell in places]
    elif game == "counters":
        head += f"size {columns} by {rows}\n"
        forces = [f"{side} {chr(ord('A') + n // 100 % 26)}{n % 100} 4 12 {cell}"
                  for side, n, cell in places]
    else:
        head = ("[units]\npike K hp 2500 move 900 shot 1200 damage 350 range 1 cost 9000\n"
                "[terrain]\nclear . 100\n[map]\n")
        forces = [f"{side} pike {cell}" for side, _, cell in places]
    lines = [" ".join(row) for row in ground] + ["[forces]"] + forces
    return f"game = {game}\n{head}" + "\n".join(lines) + "\n"


def nested(depth: int) -> str:
    opening = (f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(depth))
    closing = (f"--b{n}x--\n" for n in reversed(range(depth)))
    return "".join(opening) + "Content-Type: text/plain\n\npass\n" + "".join(closing)


def padded(size: int) -> str:
    return ("Content-Type: multipart/mixed; boundary=b\n\n--b\n\npass\n--b\n"
            "Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n"
            + ("A" * 76 + "\n") * (size // 77) + "--b--\n")


if __name__ == "__main__":
    make = {"battle": battle, "nested": nested, "padded": padded}[sys.argv[1]]
    sys.stdout.write(make(*(int(word) if word.isdigit() else word for word in sys.argv[2:])))
