"""Installed away from the checkout, into an empty environment, it serves the sample campaign."""

import re
import subprocess
import sys

from bench.client import Client
from bench.server import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def test_the_wheel_and_the_repository_each_give_a_turnkeeper(server, tmp_path, monkeypatch, full):
    monkeypatch.chdir(tmp_path)
    server.environment.pop("PYTHONPATH", None)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([*PIP, "wheel", "--no-deps", ROOT], check=True)
    sources = [*tmp_path.glob("*.whl"), *([f"git+{ROOT.as_uri()}"] if full else [])]
    assert sources
    for place, source in enumerate(sources):
        home = tmp_path / f"environment-{place}"
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
        pins = ["--constraint", ROOT / "constraints.txt"]
        subprocess.run([*PIP, "--python", home, "install", "--no-compile", *pins, source], check=True)
        server.command = [str(home / "bin" / "turnkeeper")]
        server.start(afresh=True)
        referee = Client(server.demo()["referee"])
        assert "The Lamplighters" in referee.page.text
        styles = [referee.get(path) for path in re.findall(r'href="(/static/[^"]+\.css)"', referee.page.text)]
        assert {style.status for style in styles} == {200}
        assert any("--accent" in style.text for style in styles)
        assert "there is no command “sreve”" in server.manage("sreve").stderr
        server.stop()
