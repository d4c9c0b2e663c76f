"""The `lsgdm` command on a machine whose adapters and routes are those in the file NETWORK.

Whatever `--host` says, it listens only on loopback.
"""

import json
import os
import socket
import sys
from pathlib import Path

import ifaddr

COMMAND = [sys.executable, __file__]


def adapters(addresses):
    """From adapters' names, each with an address such as "192.168.1.20/24"."""
    split = {name: address.split("/") for name, address in addresses.items()}
    return [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, int(prefix), name)])
        for name, (ip, prefix) in split.items()
    ]


def connect(file, default=(), **addresses):
    """Put the machine on these networks. `default` are the adapters with a default route."""
    file.with_suffix(".new").write_text(json.dumps({"default": default, "addresses": addresses}))
    file.with_suffix(".new").replace(file)


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    import decisions.adapters
    from lsgdm_site import cli

    def network():
        return json.loads(Path(os.environ["NETWORK"]).read_text())

    listen = socket.create_server
    socket.create_server = lambda address, **options: listen(("127.0.0.1", address[1]), **options)
    ifaddr.get_adapters = lambda: adapters(network()["addresses"])
    decisions.adapters.default_routes = lambda: network()["default"]
    sys.exit(cli.main())
