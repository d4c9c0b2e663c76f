"""nginx with TLS on loopback, from the example in deploy/."""

import signal
import socket
import ssl
import subprocess

from tests.support.services import Service, eventually, free_port, program
from tests.support.site import ROOT


def self_signed(folder):
    """A certificate for `localhost`, and its key."""
    certificate, key = folder / "fullchain.pem", folder / "privkey.pem"
    options = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1"]
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *options, *names, *files], check=True, capture_output=True)
    return certificate, key


class Nginx(Service):
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"https://localhost:{self.port}"
        self.tls = ssl.create_default_context(cafile=self_signed(folder)[0])
        # The threaded websockets client can hang on TLS 1.3, where the asyncio one does not.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2

    def start(self, first, second):
        """Only addresses, paths and what needs privilege differ from the example."""
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        text = (ROOT / "deploy" / "nginx.conf").read_text()
        for example, here in {
            "172.30.0.11:8000": f"127.0.0.1:{first.port}",
            "172.30.0.12:8000": f"127.0.0.1:{second.port}",
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/nginx/tls": str(self.folder),
            "worker_processes auto;": "master_process off; daemon off; pid nginx.pid;",
            "worker_rlimit_nofile 65536;": "",
            "http {": "http {" + "".join(f"{kind}_temp_path {kind};" for kind in kinds),
        }.items():
            assert example in text
            text = text.replace(example, here)
        (self.folder / "nginx.conf").write_text(text)
        options = ["-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
        self.process = subprocess.Popen([program("nginx", "/usr/sbin"), *options])
        address = ("127.0.0.1", self.port)
        eventually(lambda: socket.create_connection(address), ignoring=[OSError]).close()
        return self

    def stop(self, how=signal.SIGTERM):
        super().stop(how)
