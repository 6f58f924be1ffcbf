"""Parses a person's reply to the prompt '1 confirm / 2 cancel'."""

import re
import unicodedata

YES_WORDS = frozenset(
    {"1", "yes", "y", "confirm", "confirmed", "ok", "okay", "approve", "approved", "go ahead"}
    | {"确认", "確認", "确定", "是", "是的", "好", "好的", "同意"}
)
NO_WORDS = frozenset(
    {"2", "no", "n", "cancel", "veto", "reject", "stop", "取消", "否", "不", "不要", "不同意", "拒绝"}
)
IGNORED_WORDS = frozenset({"please", "thanks", "谢谢", "请"})
# Excludes the question mark, so that "yes?" does not confirm.
PUNCTUATION = re.compile(r"[\s.,!:;)(\[\]\"'`*。、“”‘’「」-]+")
SIGN_OR_FRACTION = re.compile(r"(?<!\w)[-.]\d")
WORD = re.compile(r"go ahead|\d+|[^\s\d]+")


def parse_reply(reply: str) -> bool | None:
    """Return True if `reply` confirms, False if it cancels, and None if it is unclear."""
    text = unicodedata.normalize("NFKC", reply).casefold().strip()
    if len(text) > 60 or SIGN_OR_FRACTION.search(text):
        return None
    tokens = WORD.findall(PUNCTUATION.sub(" ", text))
    words = set(tokens) - IGNORED_WORDS
    # "1.1" and "1, 1" are numbers, not answers.
    if not words or sum(word.isdecimal() for word in tokens) > 1:
        return None
    return True if words <= YES_WORDS else False if words <= NO_WORDS else None
