"""Serves a folder over HTTPS: `web_host.py ADDRESS FOLDER CERTIFICATE KEY`."""

import ssl
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler
from socketserver import ThreadingTCPServer


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True


address, folder, *keys = sys.argv[1:]
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(*keys)
# An `HTTPServer` would first look up its own name, and there is no DNS here.
ThreadingTCPServer.request_queue_size = 64
server = ThreadingTCPServer((address, 443), partial(Handler, directory=folder))
server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
server.serve_forever()
