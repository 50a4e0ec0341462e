"""Real processes on free ports, each with a log, and all ended with the test."""

import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
ROLECAST = str(Path(sys.executable).with_name("rolecast"))
PATIENCE = 180
"""Seconds. Generous, since it only matters when a test fails or the machine is loaded."""

_given_ports = set()


def free_port():
    """Below the range of outgoing connections, so that none takes it while its server is down."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        if port not in _given_ports:
            with suppress(OSError), socket.create_server(("127.0.0.1", port)):
                _given_ports.add(port)
                return port


def wait_until(condition, what="the condition", timeout=PATIENCE):
    """Gives the condition's first true value. A server that does not answer counts as not yet."""
    deadline, pause = time.monotonic() + timeout, 0.005
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError, ConnectionError):
            if value := condition():
                return value
        time.sleep(pause := min(2 * pause, 0.1))
    raise AssertionError(f"Waited {timeout} s for {what}")


def environment(changes=None):
    """This process's own, with the changes. None removes a variable."""
    return {
        name: str(value) for name, value in {**os.environ, **(changes or {})}.items() if value is not None
    }


def run_rolecast(*arguments, env=None, **options):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 2 * PATIENCE} | options
    return subprocess.run([ROLECAST, *map(str, arguments)], env=environment(env), check=False, **options)


class Process:
    def __init__(self, argv, env, folder, url=None, is_up=None):
        self.argv = [str(argument) for argument in argv]
        self.env = environment(env)
        self.folder = folder
        self.url = url
        self._is_up = is_up
        self._start()

    @property
    def pid(self):
        return self.popen.pid

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    @property
    def is_alive(self):
        return self.popen.poll() is None

    def wait(self):
        return self.popen.wait(PATIENCE)

    def wait_until_up(self):
        def up():
            assert self.is_alive, f"{self.argv} ended:\n{self.log}"
            return self._is_up is None or self._is_up()

        wait_until(up, f"{self.argv} to be up")
        return self

    def kill(self):
        """SIGKILL, for its children too."""
        if self.is_alive:
            os.killpg(self.pid, signal.SIGKILL)
        self.wait()

    def terminate(self):
        self.popen.terminate()
        return self.wait()

    def restart(self):
        self.kill()
        self._start()
        return self.wait_until_up()

    def _start(self):
        with (self.folder / "log").open("ab") as log:
            self.popen = subprocess.Popen(
                self.argv,
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )


class Processes:
    def __init__(self, folder):
        self._folder = Path(folder)
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in reversed(self._started):
            process.kill()
        for process in self._started:
            # Pytest shows it only for a test that failed.
            print(f"--- {' '.join(process.argv)}\n{process.log[-4000:]}")

    def start(self, argv, env=None, url=None, is_up=None):
        folder = self._folder / f"process-{len(self._started)}"
        folder.mkdir(parents=True)
        self._started.append(Process(argv, env, folder, url, is_up))
        return self._started[-1]

    def rolecast(self, *arguments, env=None):
        return self.start([ROLECAST, *arguments], env)

    def serve(self, *arguments, env=None, ready=True, port=None):
        """`rolecast serve`, once it is ready. With `ready=False`, once it is alive; with None, at once."""
        port = port or free_port()
        url = f"http://127.0.0.1:{port}"
        process = self.start(
            [ROLECAST, "serve", *arguments, "--port", port],
            env,
            url,
            lambda: httpx.get(f"{url}/readyz" if ready else f"{url}/healthz", verify=False).is_success,
        )
        return process if ready is None else process.wait_until_up()

    def redis(self, *arguments, port=None):
        """With the settings that Compose gives it. Its data is in its `folder`."""
        server = shutil.which("redis-server", path=f"{os.environ['PATH']}:{ROOT / '.tools' / 'bin'}")
        assert server, "redis-server is not installed: `make test` installs it"
        port = port or free_port()
        argv = [server, ROOT / "deploy" / "redis.conf", "--bind", "127.0.0.1", "--port", port, *arguments]
        return self.start(
            argv, None, f"redis://127.0.0.1:{port}", lambda: redis_answers(port)
        ).wait_until_up()


def redis_answers(port):
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
        connection.sendall(b"PING\r\n")
        return connection.recv(64).startswith((b"+PONG", b"-NOAUTH"))
