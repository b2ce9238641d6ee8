"""The local inbox: while no outgoing mail is set up, mails are read and answered here."""
