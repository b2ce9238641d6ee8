"""The orders that would save a seat's next waits, ready to send, and whom to offer them."""

from engine.briefing.ahead.inviting import seats_to_ask_ahead
from engine.briefing.ahead.section import orders_ahead

__all__ = ["orders_ahead", "seats_to_ask_ahead"]
