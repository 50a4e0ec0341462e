"""What a reader saw of escaped text, HTML or Markdown."""

import html
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

_ENTITY = re.compile(r"&#?\w{1,8};")
_MARKDOWN = re.compile(r"[*\[\\`]|~~|(?<!\w)_|^\s*[>#]|&#?\w+;", re.MULTILINE)
_REMOVED = ("[deleted]", "[removed]", "[ Removed by Reddit ]")
_SPACES = re.compile(r"[ \t\r\n]+")
_GAPS = re.compile(r"( ) +|(\n\n)\n+")
_UNSEEN = {"script", "style", "head", "noscript", "template", "svg"}
_BLOCKS = {
    *("p", "div", "li", "dt", "dd", "td", "th", "pre", "hr", "blockquote", "section", "article", "header"),
    *("footer", "caption", "figcaption", "h1", "h2", "h3", "h4", "h5", "h6"),
}


def unescaped(text: str) -> str:
    """Only whole entities, so that a link's `&copy=1` stays."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def parse_html(text: str) -> Any:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    return etree.HTML(text.encode(errors="replace"), parser)


def from_html(text: str) -> str:
    """Of a post, whose own line breaks are shown."""
    if "<" not in text:
        return unescaped(text)
    return seen_text(parse_html("<div>" + text.replace("\n", "<br>")))


def from_reddit(text: str) -> str:
    text = "" if text.strip() in _REMOVED else unescaped(text)
    if not _MARKDOWN.search(text):
        return text
    return seen_text(parse_html("<div>" + _markdown().render(text).replace("\u200b", "")))


def seen_text(element: Any) -> str:
    """An empty line parts paragraphs, and a block quotation gets quotation marks: it is someone else's."""
    text = "\n".join(line.strip() for line in "".join(_pieces(element)).split("\n"))
    return _GAPS.sub(r"\1\2", text).strip()


def _pieces(root: Any) -> Iterator[str]:
    from lxml import etree

    walk: Any = etree.iterwalk(root, events=("start", "end"))
    for event, node in walk:
        yield "\n\n" * (node.tag in _BLOCKS)
        if event == "end":
            yield "" if node is root else _SPACES.sub(" ", node.tail or "")
        elif node.tag in _UNSEEN:
            walk.skip_subtree()
        elif node.tag == "blockquote" and node is not root and not node.xpath("ancestor::blockquote[1]"):
            walk.skip_subtree()
            yield f"« {quoted} »" if (quoted := seen_text(node).strip("«» \xa0")) else ""
        else:
            yield "\n" * (node.tag == "br") + _SPACES.sub(" ", node.text or "")


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["strikethrough", "table"])
