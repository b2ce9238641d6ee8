"""Table talk and the private memo."""

from games.talk import chat, memos

from .access import form_at
from .notes import Note, Place
from .posted import Posted


@form_at(Place.TALK)
def say(posted: Posted) -> Note:
    chat.say(posted.player, posted.game_id, posted.text)
    return Note()


@form_at(Place.MEMO)
def keep_memo(posted: Posted) -> Note:
    kept = memos.keep_memo(posted.player, posted.game_id, posted.text)
    return Note("Your memo is saved." if kept else "Your memo is cleared.")
