"""The errors that bad input raises. A wrong type is a plain TypeError."""


class PokerError(ValueError):
    """Input that poker's rules do not allow."""


class InvalidCardError(PokerError):
    """Something that is not a card, or a card that is not in the game's deck."""


class DuplicateCardError(PokerError):
    """One card in two places."""


class CardCountError(PokerError):
    """Too few cards, or too many."""


class RangeError(PokerError):
    """A range that cannot be read, or cannot be dealt."""


def quote(value: object, limit: int = 40) -> str:
    """A user's value as it may stand in a message: on one line, with no control characters, and short."""
    if isinstance(value, int) and value.bit_length() > 4 * limit:
        return f"<{value.bit_length()} bits long>"
    if isinstance(value, str):
        return repr(str(value[:limit])) + ("..." if len(value) > limit else "")
    text = " ".join(repr(value).split())
    return text[:limit] + ("..." if len(text) > limit else "")


def located(error: Exception, where: str) -> Exception:
    """The same error, saying where it stands: "player 1: ..."."""
    return type(error)(f"{where}: {error}")
