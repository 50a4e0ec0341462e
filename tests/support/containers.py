"""Runs the built images as docker-compose.yml says: under Compose with an engine, else under Buildah."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from build_images import builder, compose_command
from support.compose import resolved, without_settings
from support.processes import PATIENCE, ROOT, Processes, environment, free_port, wait_until

_PROJECT = f"rolecast-test-{os.getpid()}"
_DOWNLOAD_SECONDS = 1800


def open_stack(folder, **variables):
    """Besides the file's own services it has `parser-cuda`, the parser in the CUDA image."""
    return {"docker": ComposeStack, "buildah": BuildahStack}[builder()](folder, variables)


def _output(*argv, **options):
    done = subprocess.run([*map(str, argv)], capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{argv}: {done.stdout}{done.stderr}"
    return done.stdout


def _hub_access():
    """This machine's way to the model hub: its settings, and the certificates that it trusts."""
    variables = {name: value for name, value in os.environ.items() if re.match("HF_HUB_|SSL_CERT_FILE", name)}
    files = [variables["SSL_CERT_FILE"]] if "SSL_CERT_FILE" in variables else []
    return variables, [f"{file}:{file}:ro" for file in files]


def _services(variables):
    services = resolved(profile="*", **variables)
    for name, service in services.items():
        service.setdefault("image", f"rolecast-{name}")
    return services | {"parser-cuda": services["parser"] | {"image": "rolecast-parser-cuda"}}


class ComposeStack:
    """A project of its own, so that the volumes it removes are never a deployment's."""

    def __init__(self, folder, variables):
        port, (hub, mounts) = free_port(), _hub_access()
        self.url = f"http://127.0.0.1:{port}"
        changes = {name: {"image": service["image"]} for name, service in _services(variables).items()}
        changes["parser-cuda"]["extends"] = {"file": str(ROOT / "docker-compose.yml"), "service": "parser"}
        for name in ("models", "hindi-english-models"):
            changes[name] |= {"environment": hub, "volumes": mounts}
        (folder / "test.json").write_text(json.dumps({"services": changes}))
        self._env = environment(without_settings() | variables | {"ROLECAST_PUBLISH_PORT": port})
        self._command = [*compose_command(), "--project-name", _PROJECT, "--env-file", os.devnull]
        self._command += ["--file", ROOT / "docker-compose.yml", "--file", folder / "test.json"]

    def _compose(self, *arguments):
        return _output(*self._command, "--profile", "*", *arguments, env=self._env)

    def up(self, *names):
        self._compose("up", "--detach", "--wait", "--no-build", *names)

    def kill(self, name):
        """Its first replica."""
        _output("docker", "kill", self._compose("ps", "--quiet", name).split()[0])

    def run_in(self, name, *argv):
        return self._compose("exec", "--no-TTY", name, *argv)

    def logs(self, name):
        return [
            subprocess.check_output(["docker", "logs", each], stderr=subprocess.STDOUT, text=True)
            for each in self._compose("ps", "--all", "--quiet", name).split()
        ]

    def memory(self):
        return self._compose("stats", "--no-stream")

    def close(self):
        self._compose("down", "--volumes")


class BuildahStack:
    """Each replica has a network namespace on one bridge, with no route out. It needs root and iproute2."""

    def __init__(self, folder, variables):
        self._folder, self._services = folder, _services(variables)
        self._processes, self._running, self._made = Processes(folder), {}, []
        self._bridge, self._subnet = f"rc{os.getpid()}", f"10.213.{os.getpid() % 250}"
        self._replicas = {
            name: [f"{_PROJECT}-{name}-{at}" for at in range(service.get("deploy", {}).get("replicas", 1))]
            for name, service in self._services.items()
        }
        everyone = [(name, replica) for name, replicas in self._replicas.items() for replica in replicas]
        self._hosts = {replica: at + 2 for at, (_, replica) in enumerate(everyone)}
        lines = [f"{self._subnet}.{self._hosts[replica]} {name} {replica}\n" for name, replica in everyone]
        (folder / "hosts").write_text("".join(["127.0.0.1 localhost\n", *lines]))
        [published] = self._services["gateway"]["ports"]
        self.url = f"http://{self._subnet}.{self._hosts[self._replicas['gateway'][0]]}:{published['target']}"
        _output("ip", "link", "add", self._bridge, "up", "type", "bridge")
        _output("ip", "address", "add", f"{self._subnet}.1/24", "dev", self._bridge)

    def up(self, *names):
        needed = {each for name in names for each in self._services[name].get("depends_on", ())}
        if needed:
            self.up(*needed)
        replicas = [(name, replica) for name in names for replica in self._replicas[name]]
        for name, replica in replicas:
            if replica not in self._made:
                self._create(name, replica)
            if replica not in self._running:
                command = self._command(name, replica, self._services[name]["command"])
                self._running[replica] = self._processes.start(command)
        for name, replica in replicas:
            seconds = _DOWNLOAD_SECONDS if name.endswith("models") else PATIENCE
            wait_until(partial(self._is_up, name, replica), replica, seconds)

    def _is_up(self, name, replica):
        service, process = self._services[name], self._running[replica]
        if not process.is_alive:
            assert service["restart"] == "no" and process.wait() == 0, f"{name} ended:\n{process.log}"
            return True
        check = service["healthcheck"].get("test")
        if (
            check
            and not subprocess.run(self._command(name, replica, check[1:]), capture_output=True).returncode
        ):
            return True
        time.sleep(2)  # Each check takes processor time from the services that are loading.
        return False

    def _create(self, name, replica):
        service, link = self._services[name], f"{self._bridge}-{self._hosts[replica]}"
        _output("buildah", "from", "--pull-never", "--name", replica, service["image"])
        self._made.append(replica)
        for command in (
            f"netns add {replica}",
            f"link add {link} master {self._bridge} up type veth peer name eth0 netns {replica}",
            f"-n {replica} address add {self._subnet}.{self._hosts[replica]}/24 dev eth0",
            f"-n {replica} link set eth0 up",
            f"-n {replica} link set lo up",
        ):
            _output("ip", *command.split())
        image = _output("buildah", "mount", replica).strip()
        for volume in service.get("volumes", ()):
            # As in Docker, a new volume is a copy of the folder that it covers, with its owner.
            if not (self._folder / volume["source"]).exists():
                _output("cp", "-a", image + volume["target"], self._folder / volume["source"])

    def _command(self, name, replica, argv):
        service = self._services[name]
        variables = service.get("environment", {})
        mounts = [f"{self._folder / 'hosts'}:/etc/hosts:ro"] + [
            f"{self._folder / each['source']}:{each['target']}:{'ro' if each.get('read_only') else 'rw'}"
            for each in service.get("volumes", ())
        ]
        network = ["nsenter", f"--net=/run/netns/{replica}"]
        if name.endswith("models"):
            hub, certificates = _hub_access()
            network, variables, mounts = [], variables | hub, mounts[1:] + certificates
        options = [f"--env={variable}={value}" for variable, value in variables.items()]
        options += [f"--volume={mount}" for mount in mounts]
        options += [f"--cap-drop={capability}" for capability in service["cap_drop"]]
        options += [f"--user={service['user']}"] if "user" in service else []
        run = ["buildah", "run", "--isolation=chroot", "--no-hosts", f"--hostname={replica}"]
        return [*network, *run, *options, replica, "--", *argv]

    def _pids(self, replica):
        return [int(pid) for pid in _output("ip", "netns", "pids", replica).split()]

    def _end(self, replica):
        for pid in self._pids(replica):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def kill(self, name):
        """Its first replica."""
        self._end(self._replicas[name][0])
        self._running.pop(self._replicas[name][0]).wait()

    def run_in(self, name, *argv):
        return _output(*self._command(name, self._replicas[name][0], argv))

    def logs(self, name):
        return [self._running[replica].log for replica in self._replicas[name]]

    def memory(self):
        """Resident counts a shared page in each process that maps it. Proportional counts it once."""
        sizes = {}
        for replica in self._running:
            for process in (Path(f"/proc/{pid}") for pid in self._pids(replica)):
                if "buildah" not in (process / "exe").readlink().name:
                    found = re.findall(r"^(?:Rss|Pss): +(\d+)", (process / "smaps_rollup").read_text(), re.M)
                    sizes[replica.removeprefix(f"{_PROJECT}-")] = [int(kb) * 1024 // 10**6 for kb in found]
        sizes["all"] = [sum(column) for column in zip(*sizes.values(), strict=True)]
        return "\n".join(
            f"{n:<16}{rss:>6} MB resident{pss:>6} MB proportional" for n, (rss, pss) in sizes.items()
        )

    def close(self):
        for replica in self._made:
            self._end(replica)
        self._processes.__exit__()
        for replica in self._made:
            _output("ip", "netns", "delete", replica)
            _output("buildah", "rm", replica)
        _output("ip", "link", "delete", self._bridge)
        _output("rm", "-rf", self._folder / "models")
