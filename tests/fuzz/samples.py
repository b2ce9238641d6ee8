"""What people really type."""

from tests.engine.test_conformance import REFUSALS

MOVES = [refusal["move"] for refusal in REFUSALS]
ORDERS = [
    "queue dominate C4 or dominate D4",
    "queue place domination or place glaciation 1 or pass anyway",
    "queue adapt sun or grub or pass",
    "queue take biomass or take blight",
    "queue migrate C4-D4 x2, D3-D4",
    "queue speciate D3ne: D3 x2",
    "auto follow safe",
    "auto competition ask",
]
DAYS = ["2027-02-05", "5 Feb", "next friday", "in 2 weeks", "13.02.27", "Monday 8 February 2027"]
DAYS += ["tomorrow", "Feb 14th, 10:30 pm EST", "3 days ago", "1/2", "in 1 month 2 days"]
COMMANDS = [
    *("place initiative", "place domination 1\nplace glaciation", "preview place abundance"),
    "new Frozen Lake\ninvite dan@example.org birds\ninvite a bot\ndeadline 48 hours\njoin as Ann",
    "new Thaw\ninvite bot mammals\noptions no-final-scoring\ndeadline 1.5 days",
    *("join birds as Ben", "decline", "undo", "abandon", "back", "resign", "status", "games"),
    *("away until next friday", "substitute dan@example.org insects", "log 12", "help blight"),
    *("hint", "queue", "unqueue 1", "unqueue all", "auto", "say: good luck", "memo: take D4"),
    *("set name Ann Lee", "set timezone new york", "set receipts off", "end"),
    *("address add ann@work.example", "address remove ann@work.example", "address confirm"),
    *ORDERS,
]
MAIL_WORDS = [
    *("=?utf-8?b?", "=?utf-7?q?+2AA-?=", "=?idna?q?x?=", "=?utf-8?q?=00=0A?=", "?=", "=00", "=\n"),
    *("utf-7", "utf-16", "unicode_escape", "hex", "idna", "undefined", "base64", "x-uuencode"),
    *("message/rfc822", "multipart/digest", "message/delivery-status", "text/html", "+2AA-"),
    *("; charset*=utf-8''%ff", "; boundary*0*=", "; name*99999999999=x", "; format=flowed"),
    *("<blockquote>", "</div>", "<![", "<!--", "<a ", "<table><td>", "&#xd800;", "&#0;", "<?"),
    *("\n ", "\n\n", "\n> ", "\n-- \n", "On ", " wrote:", "\nFrom: ", "\nTo: a:;", "@[", "\xff"),
]
