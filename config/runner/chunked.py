"""Django reads a body by its Content-Length, and gunicorn gives a chunked one none."""

from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

MAX_REQUEST_BYTES = 64 * 2**20
_PIECE = 2**20


def measuring_bodies(application: WSGIApplication) -> WSGIApplication:
    def call(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_TRANSFER_ENCODING" not in environ:
            return application(environ, start_response)
        with SpooledTemporaryFile(_PIECE) as body:
            while piece := environ["wsgi.input"].read(_PIECE):
                body.write(piece)
                if body.tell() > MAX_REQUEST_BYTES:
                    start_response("413 Content Too Large", [("Content-Type", "text/plain")])
                    return [b"A request may have %d bytes at most.\n" % MAX_REQUEST_BYTES]
            environ |= {"CONTENT_LENGTH": str(body.tell()), "wsgi.input": body}
            body.seek(0)
            return application(environ, start_response)

    return call
