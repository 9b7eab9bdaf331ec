import logging
import re

_TOKEN = re.compile(r"(/(?:join|seat|start|people/link)/|[?&]link=)[^/\s'\"]+")


class WithoutTokens(logging.Formatter):
    """A link's token lets its holder in, so none is written down, even in a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub(r"\1…", super().format(record))
