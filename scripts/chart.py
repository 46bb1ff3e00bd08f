#!/usr/bin/env python3
"""Draw docs/calibration.svg from the calibration table in docs/levels.md."""

import re
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
ROW = r"^\| (\d+) \| [\d.]+% \| ([\d.]+) \| ([\d.]+) \| ([\d.]+)% \| ([\d.]+)% \|"
WIDTH, HEIGHT, TOP = 280, 180, 12
SERIES = (("Understudy", "#d9730d"), ("People", "#1f6fb2"))


def panel(left: int, title: str, rows: list[list[float]], column: int) -> str:
    """Draw one measure by rating, for the engine in this column and people in the next."""

    def x(rating: float) -> float:
        return round(WIDTH * (rating - 900) / 1400, 1)

    def y(value: float) -> float:
        return round(HEIGHT * (1 - value / TOP), 1)

    parts = [f'<g transform="translate({left} 40)"><text y="-16" font-weight="bold">{title}</text>']
    for value in range(0, TOP + 1, 3):
        parts.append(f'<path d="M0 {y(value)}H{WIDTH}" stroke="#ddd"/>')
        parts.append(f'<text x="-6" y="{y(value) + 4}" text-anchor="end">{value}</text>')
    for rating, *_ in rows:
        parts.append(f'<text x="{x(rating) - 14}" y="{HEIGHT + 18}">{rating:.0f}</text>')
    for offset, (name, colour) in enumerate(SERIES):
        points = " ".join(f"{x(row[0])},{y(row[column + offset])}" for row in rows)
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        parts.append(f'<text x="200" y="{20 + 16 * offset}" fill="{colour}">{name}</text>')
    return "\n".join([*parts, "</g>\n"])


def main() -> None:
    """Write the chart."""
    table = re.findall(ROW, (DOCS / "levels.md").read_text(), re.MULTILINE)
    rows = [list(map(float, row)) for row in table]
    (DOCS / "calibration.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="680" height="250" font-size="12" '
        'font-family="sans-serif">\n<rect width="680" height="250" fill="#fff"/>\n'
        + panel(40, "Winning chance lost per move, by rating", rows, 1)
        + panel(380, "Blunders per 100 moves, by rating", rows, 3)
        + "</svg>\n"
    )


if __name__ == "__main__":
    main()
