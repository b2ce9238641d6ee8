"""Set when the process is told to stop. The job in hand is finished, and no other is begun."""

import threading

stopping = threading.Event()
