"""This machine's own addresses and ports."""

import ipaddress
import os
import socket

import ifaddr


def lan_addresses() -> list[str]:
    """The likeliest to be the home network come first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [each for each in found if not (ipaddress.ip_address(each).is_loopback or each.startswith("169.254."))]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))


def check_port(host: str, port: int) -> None:
    """Raises OSError if the server could not listen there."""
    with socket.socket() as probe:
        if os.name == "posix":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
