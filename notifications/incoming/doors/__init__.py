"""The ways in: our own SMTP listener, a mailbox over IMAP, and a provider's webhook."""
