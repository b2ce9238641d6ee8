"""How each mail command is written, and what it does."""

COMMAND_TEXT: dict[str, tuple[str, str]] = {
    "new": (
        "new NAME",
        "Starts a game, in reply to any mail of ours. Below it write one invite line for each "
        "other seat. In the same mail, 'join birds as Ann' chooses your animal and name.",
    ),
    "invite": (
        "invite ADDRESS",
        "Gives a seat to a person, or with 'invite bot' to the bot. An animal may follow. It goes "
        "with a new game, or fills a seat that was declined.",
    ),
    "options": (
        "options short-deck, no-final-scoring",
        "Chooses either or both, in the mail that starts a game. The first leaves out Immigrants, "
        "Intelligence, Omnivore and Parasitism; the second the last scoring of every tile.",
    ),
    "join": (
        "join birds as NAME",
        "Accepts an invitation. Leave the animal out to be dealt one, and the name to keep yours.",
    ),
    "decline": ("decline", "Turns an invitation down."),
    "abandon": ("abandon", "Ends a game with no winner, once every person in it has sent this."),
    "undo": (
        "undo",
        "Takes back your last submission, unless something was drawn or anybody else has moved. "
        "Send it in reply to that move's prompt or receipt. A new move may follow below it.",
    ),
    "status": ("status", "Sends your prompt, or the board, again."),
    "log": ("log 20", "Tells the latest steps of the game, as many as you ask for."),
    "games": ("games", "Lists your games, and which of them wait for you."),
    "help": ("help TOPIC", "Explains a command, action, card, animal, decision or term."),
    "preview": ("preview MOVE", "Tells what a move would do, and plays nothing."),
    "hint": ("hint", "Tells what the bot would play in your place, and why. It plays nothing."),
    "say": ("say: TEXT", "Talks to the table. The others read it in their next mail."),
    "memo": (
        "memo: TEXT",
        "Keeps a private note in your prompts, until you replace it or send an empty one.",
    ),
    "set": (
        "set name NAME",
        "Changes a setting. The others are written 'set timezone Berlin', 'set receipts off' and "
        "'set summaries off'.",
    ),
    "address": (
        "address add ADDRESS",
        "Lets you reply from another address, once you have confirmed it from there. "
        "With remove in place of add, it takes one away.",
    ),
    "end": ("end", "Stops the reading: nothing below it counts."),
}
