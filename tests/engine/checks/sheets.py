"""The parts of the printed sheets that tests of several subjects need, with their corrections."""

from tests.engine.checks.asking import D20S, column

# A line for each KD#, a column for each rating from 0. "n7" is the classic number cell 7.
GRID_TOP = """
    4  4     4     4     4     4     4     4     4     4     5
    4  4     4     4     4     4     4     4     4     5     5
    4  4     4     4     4     4     4     4     5     5     5
    4  4     4     4     4     4     4     5     5     5     5
    4  4     4     4     4     4     5     5     5     5     5
    4  4     4     4     4     5     5     5     5     5     5H
    4  4     4     4     5     5     5     5     5     5H    5H
    4  4     4     5     5     5     5     5     5H    5H    5F
    4  4     5     5     5     5     5     5H    5H    5F    5F"""
GRID_BOTTOMS = {
    "revised": """
    4  5     5     5     5     5     5H    5H    5F    5F    K1-10
    5  5     5     5     5     5H    5H    5F    5F    K1-10 K1-10
    5  5     5     5     5H    5H    5F    5F    K1-10 K1-10 K
    5  5     5     5H    5H    5F    5F    K1-10 K1-10 K     K
    5  5     5H    5H    5F    5F    K1-10 K1-10 K     K     K
    5  5H    5H    5F    5F    K1-10 K1-10 K     K     K     K
    5  5H    5F    5F    K1-10 K1-10 K     K     K     K     K
    5H 5F    5F    K1-10 K1-10 K     K     K     K     K     K
    5H 5F    K1-10 K1-10 K     K     K     K     K     K     K
    5F K1-10 K1-10 K     K     K     K     K     K     K     K
    *  K1-10 K     K     K     K     K     K     K     K     K""",
    "classic": """
    4  5     5     5     5     5     5H    5H    5F    5F    n3
    5  5     5     5     5     5H    5H    5F    5F    n4    n3
    5  5     5     5     5H    5H    5F    5F    n5    n4    *
    5  5     5     5H    5H    5F    5F    n6    n5    *     K
    5  5     5H    5H    5F    5F    n7    n6    *     K     K
    5  5H    5H    5F    5F    n8    n7    *     K     K     K
    5  5H    5F    5F    n9    n8    *     K     K     K     K
    5H 5F    5F    n10   n9    *     K     K     K     K     K
    5H 5F    n11   n10   *     K     K     K     K     K     K
    5F n12   n11   *     K     K     K     K     K     K     K
    SP SP    *     K     K     K     K     K     K     K     K""",
}


def grid(edition):
    """Each cell of the knockdown grid, by (rating, KD#)."""
    lines = (GRID_TOP + GRID_BOTTOMS[edition]).strip().splitlines()
    return {
        (rating, roll): cell
        for roll, line in zip(D20S, lines, strict=True)
        for rating, cell in zip(range(11), line.split(), strict=True)
    }


def corner_changes(edition):
    good = {"revised": "21-60 61-77", "classic": "21-61 62-77"}[edition]
    printed = {
        "EXCELLENT": "1-6 7-26 27-69 70-79 80",
        "VERY_GOOD": "1-5 6-23 24-64 65-78 79-80",
        "GOOD": f"1-4 5-20 {good} 78-80",
        "AVERAGE": "1-3 4-17 18-58 59-76 77-80",
        "POOR": "1-2 3-14 15-55 56-75 76-80",
    }
    return {quality: column(bands, (-3, -2, -1, 0, 1)) for quality, bands in printed.items()}


CLINCH_CARDS = {
    "VERY_LENIENT": column("1-60 61-75 76-79 80", range(4)),
    "LENIENT": column("1-55 56-70 71-78 79-80", range(4)),
    "NORMAL": column("1-50 51-65 66-77 78-80", range(4)),
    "STRICT": column("1-45 46-60 61-76 77-80", range(4)),
}
