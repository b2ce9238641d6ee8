"""What an operator can try when a step of the loop fails."""

from notifications.faults import Step

ADVICE = {
    Step.SETTINGS: "Set EMAIL_URL and GLACIERPOST_ADDRESS, and for a provider its ANYMAIL_ key.",
    Step.CONNECT: (
        "Check the host and the port. Port 465 needs smtp+ssl://, 587 smtp+tls://, 993 imaps:// "
        "and 143 imap+tls://. Many networks block port 25."
    ),
    Step.TLS: (
        "Use the host name that is in the server's certificate, and the scheme that suits the "
        "port. For a private authority, name its certificate in SSL_CERT_FILE."
    ),
    Step.LOGIN: (
        "Check the user and the password or key. Most mailboxes want an app password, and take "
        "it only over TLS. Percent-encode any / ? # or % in it."
    ),
    Step.FOLDER: "Check the folder at the end of IMAP_URL, or leave it out for INBOX.",
    Step.SEND: (
        "The account must be allowed to send as GLACIERPOST_ADDRESS, and that address must take "
        "plus-addresses."
    ),
    Step.ARRIVE: (
        "With a mailbox, set IMAP_URL and look in its spam folder. With the listener, check the "
        "MX record and that port 25 reaches --host and --smtp-port. With a provider, check its "
        "inbound route and ANYMAIL_WEBHOOK_SECRET. For a slow server, raise --wait."
    ),
    Step.TOKEN: (
        "Have the forwarder keep the recipient's address. Until then, a reply is matched only by "
        "its subject or its In-Reply-To."
    ),
}
