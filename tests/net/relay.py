"""Relays loopback connections to a test's server, one byte to a packet.

Usage: relay.py PORT. Prints its own port. The first time that it has carried a
client's `choose` to the server, it cuts that connection before the answer.
"""

import contextlib
import socket
import sys
import threading

has_cut = threading.Event()


def carry(source: socket.socket, sink: socket.socket, may_cut: bool) -> None:
    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with contextlib.suppress(OSError):
        for line in source.makefile("rb"):
            cuts = may_cut and b"choose" in line and not has_cut.is_set()
            if cuts:
                has_cut.set()
                source.shutdown(socket.SHUT_RDWR)
            for byte in line:
                sink.send(bytes([byte]))
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    while True:
        client, _ = listener.accept()
        try:
            server = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
        except OSError:
            client.close()
            continue
        threading.Thread(target=carry, args=(client, server, True)).start()
        threading.Thread(target=carry, args=(server, client, False)).start()


main()
