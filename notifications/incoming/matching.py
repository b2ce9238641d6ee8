"""Which letter of ours a mail answers or returns."""

from notifications.models import Letter

from .reading import Reading


def letter_answered(reading: Reading) -> Letter | None:
    clues = [
        *({"token": token} for token in reading.address_tokens),
        *({"message_id": reference} for reference in reading.references),
        *({"token": token} for token in reading.subject_tokens),
    ]
    letters = Letter.objects.select_related("player")
    return next(filter(None, (letters.filter(**clue).first() for clue in clues)), None)
