"""The wheel, installed in an environment of its own."""

import subprocess
import sys
import venv
from pathlib import Path


def test_the_installed_wheel_converts_a_pdf_without_torch(paper, tmp_path):
    subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, Path(__file__).parent.parent], check=True)
    venv.create(tmp_path / "env")
    programs = tmp_path / "env" / "bin"
    install = [sys.executable, "-m", "pip", "--python", programs / "python", "install", "--no-compile"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)

    markdown = subprocess.check_output([programs / "hdsa", "convert", paper], cwd=tmp_path, encoding="utf-8")
    assert "\n### 2.2 Instruments\n" in markdown
    assert not list((tmp_path / "env").glob("lib/*/site-packages/torch"))
