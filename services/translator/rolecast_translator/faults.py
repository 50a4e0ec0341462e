"""Notices a translation that cannot be trusted."""

from collections import Counter

from rolecast_core.trace import TranslationFault


def find_fault(source: str, translation: str, finished: bool) -> TranslationFault | None:
    words, source_words = translation.lower().split(), source.lower().split()
    if not any(character.isalnum() for character in translation):
        return "empty"
    if _most_repeats(words) >= _most_repeats(source_words) + 3:
        return "loop"
    if not finished or (len(source_words) >= 8 and len(translation) < 0.4 * len(source)):
        return "cut-off"
    return None


def _most_repeats(words: list[str]) -> int:
    return max(Counter(zip(words, words[1:], words[2:], strict=False)).values(), default=1)
