"""Someone who works through a page from top to bottom, with a shell and a Python session."""

import doctest
import importlib.util
import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import time
import tomllib
from contextlib import ExitStack, suppress
from pathlib import Path

import rdflib
import yaml
from lxml import etree

import psl

_PARSERS = {
    "json": json.loads,
    "yaml": yaml.safe_load,
    "toml": tomllib.loads,
    "xml": lambda text: etree.fromstring(text.encode()),
    "turtle": lambda text: rdflib.Graph().parse(data=text, format="turtle"),
    "psl": psl.parse_rules,
    "text": str,
}
_OUTPUT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
#: The usual ports of the commands that listen. A test takes free ones, so that it meets no other program.
_PORTS = {"softchef serve": 8000, "dask scheduler": 8786}
_DASHBOARD = 8787
_PATIENCE = 300


class Reader(ExitStack):
    """It works in the current folder, and ends what it started when it is closed."""

    def __init__(self):
        super().__init__()
        self._names = {"__name__": "__main__"}
        self._ports = {port: _free_port() for port in (*_PORTS.values(), _DASHBOARD)}
        self._environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}

    def follow(self, example):
        if example.title:
            Path(example.title).parent.mkdir(parents=True, exist_ok=True)
            Path(example.title).write_text(example.text, encoding="utf-8")
        elif example.language in ("sh", "console"):
            for command, shown in _commands(example):
                if example.is_run:
                    self._run(command, shown)
                else:
                    self._check_spelling(command)
        elif example.language == "python":
            code = compile(example.text, example.place, "exec")
            if example.is_run:
                exec(code, self._names)
        elif example.language == "pycon":
            session = doctest.DocTestParser().get_doctest(example.text, {}, example.place, None, 0)
            session.globs, report = self._names, []
            if example.is_run:
                runner = doctest.DocTestRunner(verbose=False, optionflags=_OUTPUT)
                assert not runner.run(session, out=report.append, clear_globs=False).failed, "".join(report)
        else:
            assert example.language in _PARSERS, f"nothing checks {example.language!r}; give it a title"
            _PARSERS[example.language](example.text)

    def _run(self, command, shown=""):
        listening = next((port for start, port in _PORTS.items() if command.startswith(start)), None)
        in_background = listening or command.endswith("&")
        command = command.removesuffix("&") + (f" --port {listening}" if listening else "")
        for usual, free in self._ports.items():
            command = re.sub(rf"(?:(?<=:)|(?<=--port )){usual}\b", str(free), command)
        log = Path(".background" if in_background else ".output")
        with log.open("wb") as output:
            process = subprocess.Popen(
                ["bash", "-o", "pipefail", "-c", command],
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.callback(_stop, process)
        if listening:
            assert _listens(process, self._ports[listening]), f"{command}\n{log.read_text()}"
        elif not in_background:
            status, said = process.wait(_PATIENCE), log.read_text(encoding="utf-8")
            is_right = doctest.OutputChecker().check_output(shown, said, _OUTPUT) if shown else status == 0
            assert is_right, f"{command}\nexited with {status}, and printed:\n{said}"

    def _check_spelling(self, command):
        """An unknown command or option is refused even beside --help."""
        words = shlex.split(re.split(r" [|>&#]", command)[0])
        if words[0] in ("softchef", "psl"):
            # Of --help and --install-completion, only the first is acted on.
            self._run(
                shlex.join([words[0], "--help", *words[1:]] if words[1][0] == "-" else [*words, "--help"])
            )
        elif words[:2] == ["python", "-m"]:
            assert importlib.util.find_spec(words[2]), f"there is no module {words[2]}"


def _commands(example):
    """Each command with the output that is shown for it."""
    text = example.text.replace("\\\n", " ")
    if example.language == "sh":
        return [(line.strip(), "") for line in text.splitlines() if line.strip()[:1] not in ("", "#")]
    assert text.startswith("$ "), "a console block starts with a command"
    return [part.partition("\n")[::2] for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]]


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def _listens(process, port):
    deadline = time.monotonic() + _PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True
        time.sleep(0.1)
    return False


def _stop(process):
    """Ctrl-C, to the process and all that it started."""
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGINT)
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
