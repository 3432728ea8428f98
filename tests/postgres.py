"""PostgreSQL for tests and benchmarks: a server of their own, and databases on one."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg
from sqlalchemy import make_url


@contextmanager
def new_database(server_url, options=""):
    """The address of an empty database, which is dropped afterwards."""
    name = f"labmates_{uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} {options}")
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        with psycopg.connect(server_url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    """A server in a temporary folder, on a free port of loopback."""

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="labmates-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"
        self._options = f"-p {port} -h 127.0.0.1 -k {self._folder} -c max_connections=200"
        self._run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--options", self._options, "--log", self._folder / "log")

    def stop(self):
        """At once, as in a crash."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        found = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        subprocess.run(
            [found, "--pgdata", self._folder / "data", *arguments],
            user=self._user,
            cwd=self._folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )


if __name__ == "__main__":  # python -m tests.postgres COMMAND… runs it beside a server.
    import sys

    with Server() as server:
        environment = os.environ | {"LABMATES_TEST_POSTGRES": server.url}
        sys.exit(subprocess.run(sys.argv[1:], env=environment, check=False).returncode)
