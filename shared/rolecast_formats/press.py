"""HTML: the articles of Europresse and Factiva, or any other page as one text."""

import re
from collections.abc import Iterator
from typing import Any

from rolecast_formats.dates import iso_date
from rolecast_formats.markup import seen_text
from rolecast_formats.platforms import Shape
from rolecast_formats.rows import Row, Table

_EUROPRESSE_ID = re.compile(r"\w+·\d{8}·\S+")
_BYLINE = re.compile(r"^(?:[Pp]ar|[Bb]y) ")
_FACTIVA_ROWS = {"HD": "title", "BY": "author", "PD": "date", "SN": "source", "AN": "id"}


def press_table(page: Any) -> Table | None:
    """None for a page that is neither."""
    if page.xpath(f"//article//*[{_is('DocPublicationName')} or {_is('docOcurrContainer')}]"):
        name, articles = "Europresse", map(_europresse, page.xpath("//article[not(ancestor::article)]"))
    elif page.xpath(f"//div[{_is('article')}]//p[{_is('articleParagraph')}]"):
        name, articles = (
            "Factiva",
            map(_factiva, page.xpath(f"//div[{_is('article')}][not(.//div[{_is('article')}])]")),
        )
    else:
        return None
    rows = (Row(f"Article {number}", fields) for number, fields in enumerate(articles, start=1))
    shape = Shape(name, text=("text",), id=("id",), author=("author",), date=("date",), title=("title",))
    return Table(("id", "title", "text", "author", "date", "source"), rows, shape)


def page_text(page: Any) -> str:
    for furniture in page.xpath("//nav | //aside | //footer | //button | //select | //body/header"):
        furniture.clear(keep_tail=True)
    return "\n\n".join(
        _texts(page, "//main") or _texts(page, "//article[not(ancestor::article)]") or _texts(page, "//body")
    )


def _europresse(article: Any) -> dict[str, str]:
    after_title = f".//*[{_is('titreArticle')}]/following-sibling::*[1]"
    # The body ends with a link to the paper's site.
    for link in article.xpath(".//a[starts-with(normalize-space(), 'Cet article est paru dans')]"):
        link.clear(keep_tail=True)
    body = (_texts(article, f".//*[{_is(name)}]") for name in ("docOcurrContainer", "DocText"))
    headers = _texts(
        article, f".//*[{_is('DocHeader')}] | .//*[{_is('DocTitreSousSection')}]/following-sibling::span"
    )
    id_ = _EUROPRESSE_ID.search(
        " ".join(_texts(article, ".//footer | .//*[@id='divPubliC']") or [seen_text(article)])
    )
    bare = "self::div and not(@class) and not(*)"
    author = _line(article, f".//*[{_is('docAuthors')}]") or _line(
        article,
        f"{after_title}[(self::p and {_is('sm-margin-bottomNews')}) or ({bare})]",
    )
    return {
        "id": id_[0] if id_ else "",
        "title": _line(article, f".//*[{_is('titreArticleVisu')}]"),
        "text": "\n\n".join(next((texts for texts in body if texts), []) or _texts(article, ".//section")),
        "author": _BYLINE.sub("", author),
        "date": " ".join(next(filter(iso_date, headers), "").split()),
        "source": _line(article, f".//*[{_is('DocPublicationName')}]"),
    }


def _factiva(article: Any) -> dict[str, str]:
    """With its index, each field is a row. Without, only its class or its form tells it."""
    fields = {
        "id": _line(article, "./p[starts-with(normalize-space(), 'Document ')][last()]"),
        "title": _line(article, ".//*[@id='hd' or contains(@class, 'Headline')]"),
        "author": _line(article, f"./div[{_is('author')}]"),
        "date": next(
            (line for line in _texts(article, "./div[not(@id)]") if len(line) < 30 and iso_date(line)), ""
        ),
    } | dict(_indexed(article))
    return fields | {
        "id": fields["id"].removeprefix("Document "),
        "author": _BYLINE.sub("", fields["author"]),
        "text": "\n\n".join(_texts(article, f".//p[{_is('articleParagraph')}]")),
    }


def _indexed(article: Any) -> Iterator[tuple[str, str]]:
    for row in article.xpath(".//tr[td[2]]"):
        if re.fullmatch("[A-Z]{2,3}", code := _line(row, "td[1]")) and code not in ("LP", "TD"):
            yield _FACTIVA_ROWS.get(code, code), _line(row, "td[2]")


def _is(name: str) -> str:
    return f"contains(concat(' ', normalize-space(@class), ' '), ' {name} ')"


def _texts(element: Any, path: str) -> list[str]:
    return list(filter(None, map(seen_text, element.xpath(path))))


def _line(element: Any, path: str) -> str:
    return " ".join("".join(_texts(element, path)[:1]).split())
