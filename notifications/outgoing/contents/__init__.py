"""What each kind of mail says, before it is laid out."""

from .content import Content
from .kinds import SHARING, content_of

__all__ = ["SHARING", "Content", "content_of"]
