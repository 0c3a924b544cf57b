"""Draws the ratios as a bar chart in SVG."""

from xml.sax.saxutils import escape

from benchmark.summary import Comparison
from benchmark.tools import OPFLIP, PIT

WIDTH = 640
ROW_HEIGHT = 30
TOP = 44
BAR_START = 70
LONGEST_BAR = 380


def draw(comparisons: list[Comparison]) -> str:
    height = TOP + ROW_HEIGHT * len(comparisons) + 10
    scale = LONGEST_BAR / max(1.0, *(comparison.ratio(OPFLIP, PIT) for comparison in comparisons))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif"'
        ' font-size="14" fill="#1f2328" role="img">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<text x="10" y="24" font-weight="bold">How many times faster than PIT (the line is PIT)</text>',
    ]
    for row, comparison in enumerate(comparisons):
        ratio = comparison.ratio(OPFLIP, PIT)
        top, length = TOP + ROW_HEIGHT * row, ratio * scale
        times = f"{comparison.runs[OPFLIP].cost.seconds:.1f} s against {comparison.runs[PIT].cost.seconds:.0f} s"
        parts += [
            f'<text x="10" y="{top + 15}">{escape(comparison.project)}</text>',
            f'<rect x="{BAR_START}" y="{top}" width="{length:.1f}" height="20" fill="#2f81f7"/>',
            f'<text x="{BAR_START + length + 8:.1f}" y="{top + 15}">{ratio:.1f} ({times})</text>',
        ]
    parts.append(f'<path d="M{BAR_START + scale:.1f} {TOP - 6}V{height - 12}" stroke="#1f2328"/>')
    return "\n".join([*parts, "</svg>", ""])
