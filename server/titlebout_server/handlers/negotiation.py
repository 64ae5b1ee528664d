"""Chooses a language from a list, as Accept-Language gives one."""

from functools import lru_cache

from titlebout_engine.bout.commentary.languages import DEFAULT_LANGUAGE, Languages


@lru_cache(maxsize=256)
def negotiate(wanted: str, languages: Languages) -> str:
    """The best language on offer, or "" if none will do."""
    if tag := languages.nearest(wanted):
        return tag
    # Here, so that a command that names one language does not wait for it.
    from werkzeug.datastructures import LanguageAccept
    from werkzeug.http import parse_accept_header

    # Werkzeug alone would put any exact match above "es-MX", and break a tie by our order.
    ranges = parse_accept_header(wanted, LanguageAccept)
    asked = [((weight and languages.nearest(tag)) or tag, weight) for tag, weight in ranges]
    offers = [tag for tag, _ in asked if tag in languages.tags]
    return LanguageAccept(asked).best_match([*offers, DEFAULT_LANGUAGE, *languages.tags], "")
