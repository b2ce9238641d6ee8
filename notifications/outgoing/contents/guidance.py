"""What a mail says to somebody who is at no table yet."""

from engine.briefing.sections import Item, Offer, Section

HOW_TO_START = Section(
    "To start a game",
    [
        "Reply to this or any mail of ours with these lines, without the quotation marks.",
        Item("First", "'new Frozen Lake', or whatever you want to call it."),
        Item("Then, for each other seat", "'invite ben@example.org', or 'invite bot'."),
        Item("If you like", "'join birds as Ann', to choose your own animal and name."),
        Item("For another pace than 3 days a move", "'deadline 48 hours', or 'deadline none'."),
    ],
)

WELCOME = Section(
    "",
    [
        "Here you play Dominant Species by mail, with up to five friends or bots. When it is your "
        "move you get a mail with the board and your choices, and you answer by replying."
    ],
)


def confirmation(owner: str) -> Section:
    return Section(
        "Is this you?",
        [
            Item(owner, "this player asks to reply to their games from this address too."),
            Offer("address confirm", "agrees, if you send it from here.", lead="Replying"),
            "If you are not that player, do nothing. Agreeing would send them your invitations.",
        ],
    )
