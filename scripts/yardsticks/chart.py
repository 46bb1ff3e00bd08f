"""Draws what human_check.py measures, as SVG."""

from dataclasses import dataclass

WIDTH, HEIGHT, TOP = 280, 180, 12
SERIES = (("Understudy", "#d9730d"), ("People", "#1f6fb2"))

# The engine's figure, then people's.
Pair = tuple[float, float]


@dataclass
class Band:
    """The errors at one rating."""

    rating: int
    loss: Pair
    blunders: Pair


def panel(left: int, title: str, figures: dict[int, Pair]) -> str:
    """Draw one measure by rating."""
    low, high = min(figures) - 100, max(figures) + 100

    def x(rating: float) -> float:
        return round(WIDTH * (rating - low) / (high - low), 1)

    def y(value: float) -> float:
        return round(HEIGHT * (1 - value / TOP), 1)

    parts = [f'<g transform="translate({left} 40)"><text y="-16" font-weight="bold">{title}</text>']
    for value in range(0, TOP + 1, 3):
        parts.append(f'<path d="M0 {y(value)}H{WIDTH}" stroke="#ddd"/>')
        parts.append(f'<text x="-6" y="{y(value) + 4}" text-anchor="end">{value}</text>')
    for rating in figures:
        parts.append(f'<text x="{x(rating) - 14}" y="{HEIGHT + 18}">{rating}</text>')
    for index, (name, colour) in enumerate(SERIES):
        points = " ".join(f"{x(rating)},{y(pair[index])}" for rating, pair in figures.items())
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        parts.append(f'<text x="200" y="{20 + 16 * index}" fill="{colour}">{name}</text>')
    return "\n".join([*parts, "</g>\n"])


def draw(bands: list[Band]) -> str:
    """Return the chart."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="680" height="250" font-size="12" '
        'font-family="sans-serif">\n<rect width="680" height="250" fill="#fff"/>\n'
        + panel(40, "Winning chance lost per move, by rating", {b.rating: b.loss for b in bands})
        + panel(380, "Blunders per 100 moves, by rating", {b.rating: b.blunders for b in bands})
        + "</svg>\n"
    )
