"""The exports that we know: how to recognise each, and where its fields lie."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rolecast_formats.markup import from_html, from_reddit, unescaped

Paths = tuple[str, ...]
"""Dotted names, of which the first that is filled counts. In a list, a name picks the item of that type."""


@dataclass(frozen=True)
class Shape:
    name: str = ""
    marks: str = ""
    """The fields that it always has, with | between alternatives."""
    text: Paths = ("text",)
    id: Paths = ()
    author: Paths = ()
    date: Paths = ()
    english: Paths = ()
    title: Paths = ()
    """It becomes the first paragraph."""
    seen: Callable[[str], str] = str
    """Takes the markup off."""
    original: Paths = ()
    """Where a repost holds the whole of its original, in this same shape."""
    first_author: Paths = ()
    """Filled where the row is a repost, and its text is this account's."""
    reposter: Paths = ()
    """Filled where the row is the original, as this account passed it on."""


def _under(prefix: str, *paths: str) -> Paths:
    return tuple(prefix + path for path in paths)


def _x_site(name: str, at: str) -> Shape:
    """A retweet's original has no prefix, even where the record has."""

    def both(*paths: str) -> Paths:
        return tuple(dict.fromkeys(_under(at, *paths) + paths))

    user, original = "core.user_results.result.", "legacy.retweeted_status_result.result"
    return Shape(
        name,
        f"{at}legacy.full_text",
        text=both("note_tweet.note_tweet_results.result.text", "legacy.full_text"),
        id=_under(at, "rest_id", "legacy.id_str"),
        author=both(f"{user}legacy.screen_name", f"{user}core.screen_name", "user.screen_name"),
        date=(f"{at}legacy.created_at",),
        original=_under(at, f"{original}.tweet", original),
        seen=unescaped,
    )


def _bluesky(at: str) -> Shape:
    return Shape(
        "Bluesky",
        f"{at}record.text {at}author.handle",
        text=(f"{at}record.text",),
        id=(f"{at}uri",),
        author=(f"{at}author.handle",),
        date=(f"{at}record.createdAt",),
        reposter=("reason.by.handle",),
    )


_V2 = Shape(
    "twarc2 or Twitter API v2",
    "id text author_id|edit_history_tweet_ids "
    "edit_history_tweet_ids|referenced_tweets|conversation_id|author.username|__twarc.url",
    text=("note_tweet.text", "full_text", "text"),
    original=("referenced_tweets.retweeted",),
    seen=unescaped,
)
_REDDIT = Shape("Reddit comments", "body created_utc", ("body",), date=("created_utc",), seen=from_reddit)

# An id, an author or a date that is not named here is found under its usual names.
PLATFORMS = (
    replace(
        _V2,
        name="twarc-csv",
        marks="text retweeted_username|referenced_tweets.retweeted.id",
        first_author=("retweeted_username", "retweeted_user_id"),
        seen=lambda text: unescaped(text.replace("\\n", "\n")),
    ),
    _V2,
    Shape(
        "Twitter API v1.1",
        "id_str text|full_text user.id_str|user.screen_name|retweeted_status.id_str|truncated",
        text=("extended_tweet.full_text", "full_text", "text"),
        original=("retweeted_status",),
        seen=unescaped,
    ),
    Shape("X archive", "tweet.full_text", ("tweet.full_text",), date=("tweet.created_at",), seen=unescaped),
    _x_site("Zeeschuimer", "data."),
    _x_site("X's site", ""),
    Shape(
        "rtweet",
        "text status_id screen_name is_retweet",
        first_author=("retweet_screen_name",),
        seen=unescaped,
    ),
    Shape(
        "4CAT",
        "body thread_id author timestamp",
        text=("body",),
        date=("timestamp", "unix_timestamp"),
        first_author=("retweeted_user",),
        seen=unescaped,
    ),
    Shape(
        "minet, twitwi or gazouilloire",
        "text user_screen_name local_time|timestamp_utc",
        id=("id",),
        author=("user_screen_name",),
        date=("local_time", "timestamp_utc"),
        first_author=("retweeted_user",),
    ),
    _bluesky("post."),
    _bluesky(""),
    Shape(
        "minet bsky",
        "original_text uri user_handle",
        text=("original_text",),
        id=("uri",),
        author=("user_handle",),
        date=("local_time", "timestamp_utc"),
        reposter=("repost_by_user_handle",),
    ),
    Shape(
        "Mastodon",
        "content account.acct",
        text=("content",),
        author=("account.acct",),
        original=("reblog",),
        seen=from_html,
    ),
    Shape(
        "Mastodon archive",
        "actor published object|object.content|object.id",
        text=("object.content",),
        id=("object.id",),
        author=("actor",),
        date=("published",),
        seen=from_html,
    ),
    replace(_REDDIT, name="Reddit posts", marks="title selftext", text=("selftext",), title=("title",)),
    _REDDIT,
    Shape("YouTube Data Tools", "text authorName publishedAt", seen=from_html),
)
