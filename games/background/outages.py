from django.db import InterfaceError, OperationalError

# The database is down, full or deadlocked. Whatever was being done is not to blame.
DATABASE_OUTAGE = (OperationalError, InterfaceError)
# What a client is told to wait.
RETRY_SECONDS = 5
