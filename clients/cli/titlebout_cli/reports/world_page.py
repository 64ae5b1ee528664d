"""A world's champions, contenders and prospects, as a page."""

from collections.abc import Callable, Sequence
from datetime import date

from titlebout.v1 import world_service_pb2 as pb
from titlebout_cli.reports.html import html_page
from titlebout_cli.reports.markdown import markdown_page
from titlebout_cli.reports.page import Page, PageTable, told_apart
from titlebout_cli.reports.roster_file import roster_csv
from titlebout_cli.wording import counted
from titlebout_engine import Division
from titlebout_engine.world import date_of

Ranks = Sequence[pb.RankedFighter]
FORMATS: dict[str, Callable[[pb.World, Ranks], str]] = {
    ".md": lambda world, ranks: markdown_page(world_page(world, ranks)),
    ".html": lambda world, ranks: html_page(world_page(world, ranks)),
    ".csv": lambda _, ranks: roster_csv(each.fighter.card for each in ranks),
}


def month_name(month: int) -> str:
    return f"{date.fromisoformat(date_of(month)):%B %Y}"


def summary(world: pb.World) -> str:
    counts = f"{counted(len(world.fighters), 'fighter')} and {counted(world.bouts, 'bout')}"
    return f"{month_name(world.month)}, with {counts}, under {world.edition} from seed {world.seed}"


def world_page(world: pb.World, ranks: Ranks) -> Page:
    cards = [(each.fighter.card.name, each.fighter.card.nickname) for each in ranks]
    names = dict(zip((each.fighter.id for each in ranks), told_apart(cards), strict=True))
    divisions = {each.fighter.id: _division(each.fighter.card.division) for each in ranks}

    def table(title: str, shown: Ranks, **more: Sequence[str]) -> PageTable:
        fighters = [each.fighter for each in shown]
        columns = {
            "Place": [str(each.place or "Champion") for each in shown],
            "Name": [names[each.id] for each in fighters],
            "Age": [str(each.age) for each in shown],
            "W-L-D": [f"{each.wins}-{each.losses}-{each.draws}" for each in fighters],
            "Stoppages": [str(each.stoppages) for each in fighters],
            "Points": [str(each.points) for each in fighters],
        }
        return PageTable(title, {**columns, **more} if shown else {})

    def across(title: str, shown: Ranks) -> PageTable:
        return table(title, shown, Division=[divisions[each.fighter.id] for each in shown])

    titles = world.divisions
    champions = {
        "Division": [_division(each.division) for each in titles],
        "Champion": [names.get(each.champion, "Vacant") for each in titles],
        "Since": [month_name(each.champion_since) * bool(each.champion) for each in titles],
        "Defences": [str(each.defences) * bool(each.champion) for each in titles],
    }
    bookings = sorted(world.bookings, key=lambda each: each.month)
    booked = {
        "Month": [month_name(each.month) for each in bookings],
        "Division": [divisions[each.red] for each in bookings],
        "Red": [names[each.red] for each in bookings],
        "Blue": [names[each.blue] for each in bookings],
        "Booked by": ["The title" if each.mandatory else "The owner" for each in bookings],
    }
    leading = [r for r in ranks if r.role in (pb.WORLD_ROLE_CHAMPION, pb.WORLD_ROLE_CONTENDER)]
    parts = [
        PageTable("Champions", champions),
        across("Managed fighters", [each for each in ranks if each.fighter.managed]),
        PageTable("Bouts to come", booked if bookings else {}),
        *(
            table(f"{name} contenders", [r for r in leading if divisions[r.fighter.id] == name])
            for name in champions["Division"]
        ),
        across("Prospects", [each for each in ranks if each.role == pb.WORLD_ROLE_PROSPECT]),
    ]
    return Page("The boxing world", summary(world), [part for part in parts if part.columns])


def _division(number: int) -> str:
    return Division(number).phrase.capitalize()
