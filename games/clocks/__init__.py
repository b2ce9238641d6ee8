"""Deadlines, reminders and absences, so that no game waits for ever."""
