"""Mail on its way in: stored at the door, then read and handled by a worker."""
