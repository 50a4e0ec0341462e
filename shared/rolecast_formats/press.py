"""HTML: the articles of Europresse and Factiva, or any other page as one text."""

import re
from typing import Any

from rolecast_formats.dates import iso_date
from rolecast_formats.markup import seen_text
from rolecast_formats.platforms import Shape
from rolecast_formats.rows import Row, Table

_ARTICLES = "//article[not(ancestor::article)]"
_EUROPRESSE_ID = re.compile(r"\w+·\d{8}·\S+")
_BYLINE = re.compile(r"^(?:[Pp]ar|[Bb]y) ")
_FACTIVA_ROWS = {"HD": "title", "BY": "author", "PD": "date", "SN": "source", "AN": "id"}


def press_table(page: Any) -> Table | None:
    """None for a page that is neither."""
    factiva = f"//div[{_is('article')}]"
    if page.xpath(f"//article//*[{_is('DocPublicationName')} or {_is('docOcurrContainer')}]"):
        name, articles = "Europresse", map(_europresse, page.xpath(_ARTICLES))
    elif page.xpath(f"{factiva}//p[{_is('articleParagraph')}]"):
        name, articles = "Factiva", map(_factiva, page.xpath(f"{factiva}[not(.{factiva})]"))
    else:
        return None
    rows = (Row(f"Article {number}", fields) for number, fields in enumerate(articles, start=1))
    shape = Shape(name, id=("id",), author=("author",), date=("date",), title=("title",))
    return Table(("id", "title", "text", "author", "date", "source"), rows, shape)


def page_text(page: Any) -> str:
    for furniture in page.xpath("//nav | //aside | //footer | //button | //select | //body/header"):
        furniture.clear(keep_tail=True)
    return "\n\n".join(_texts(page, "//main", _ARTICLES, "//body"))


def _europresse(article: Any) -> dict[str, str]:
    # The body ends with a link to the paper's site.
    for link in article.xpath(".//a[starts-with(normalize-space(), 'Cet article est paru dans')]"):
        link.clear(keep_tail=True)
    body = _texts(article, _within("docOcurrContainer"), _within("DocText"), ".//section")
    after_section = f"{_within('DocTitreSousSection')}/following-sibling::span"
    headers = _texts(article, f"{_within('DocHeader')} | {after_section}")
    footer = _texts(article, ".//footer | .//*[@id='divPubliC']", ".")
    id_ = _EUROPRESSE_ID.search(" ".join(footer))
    is_byline = f"(self::p and {_is('sm-margin-bottomNews')}) or (self::div and not(@class) and not(*))"
    byline = f"{_within('titreArticle')}/following-sibling::*[1][{is_byline}]"
    return {
        "id": id_[0] if id_ else "",
        "title": _line(article, _within("titreArticleVisu")),
        "text": "\n\n".join(body),
        "author": _BYLINE.sub("", _line(article, _within("docAuthors"), byline)),
        "date": " ".join(next(filter(iso_date, headers), "").split()),
        "source": _line(article, _within("DocPublicationName")),
    }


def _factiva(article: Any) -> dict[str, str]:
    """With its index, each field is a row. Without, only its class or its form tells it."""
    lines = _texts(article, "./div[not(@id)]")
    fields = {
        "id": _line(article, "./p[starts-with(normalize-space(), 'Document ')][last()]"),
        "title": _line(article, ".//*[@id='hd' or contains(@class, 'Headline')]"),
        "author": _line(article, f"./div[{_is('author')}]"),
        "date": next((line for line in lines if len(line) < 30 and iso_date(line)), ""),
    }
    for row in article.xpath(".//tr[td[2]]"):
        if re.fullmatch("[A-Z]{2,3}", code := _line(row, "td[1]")) and code not in ("LP", "TD"):
            fields[_FACTIVA_ROWS.get(code, code)] = _line(row, "td[2]")
    return fields | {
        "id": fields["id"].removeprefix("Document "),
        "author": _BYLINE.sub("", fields["author"]),
        "text": "\n\n".join(_texts(article, f".//p[{_is('articleParagraph')}]")),
    }


def _is(name: str) -> str:
    return f"contains(concat(' ', normalize-space(@class), ' '), ' {name} ')"


def _within(name: str) -> str:
    return f".//*[{_is(name)}]"


def _texts(element: Any, *paths: str) -> list[str]:
    """At the first path that has any."""
    found = (list(filter(None, map(seen_text, element.xpath(path)))) for path in paths)
    return next(filter(None, found), [])


def _line(element: Any, *paths: str) -> str:
    return " ".join("".join(_texts(element, *paths)[:1]).split())
