"""A real `softchef serve`, on a free port of loopback."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple

import psutil

MARKUP = '<img src=x onerror="document.title=1"> & <b>Sour</b>'

RECIPES = [
    {
        "title": MARKUP,
        "kind": "drink",
        "ingredients": ["5 cl white rum", "2 cl lime juice", "2 cl simple syrup", "6 ice cubes"],
        "steps": ["Shake the white rum, lime juice and simple syrup with the ice.", "Strain & serve."],
    },
    {
        "title": "Orchard Cooler",
        "kind": "drink",
        "ingredients": ["4 cl vodka", "10 cl apple juice", "1 cl lemon juice", "1 cl honey"],
        "steps": ["Stir the vodka, apple juice, lemon juice and honey in a tall glass."],
    },
    {
        "title": "Tomato Plate",
        "kind": "salad",
        "ingredients": ["3 tomatoes", "125 g mozzarella", "2 tbsp olive oil"],
        "steps": ["Slice the tomatoes and the mozzarella.", "Drizzle with the olive oil."],
    },
]


class Server(NamedTuple):
    address: str
    process: subprocess.Popen
    link: str

    @property
    def token(self):
        return self.link.partition("#token=")[2]

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        # Unlike cmdline, as_dict does not raise for a worker that has been killed and not yet reaped.
        commands = ((child, child.as_dict(["cmdline"])["cmdline"] or ()) for child in children)
        return [child for child, command in commands if "spawn_main" in " ".join(command)]


@contextmanager
def serving(*options, home=None):
    command = [sys.executable, "-m", "softchef", "serve", "--port", "0", *map(str, options)]
    environment = os.environ | ({"SOFTCHEF_HOME": str(home)} if home else {})
    environment.pop("SOFTCHEF_TOKEN", None)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            said = ""
            while not (link := re.search(r"\S+#token=\S+", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            yield Server(re.search(r"http://\S+(?=/ )", said)[0], process, link[0])
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(60)
