"""The command, in real processes."""

import json
import os
import subprocess
import sys
from importlib.metadata import version

import pymupdf
import pytest

SENTENCE = "A plain sentence stands in the middle of this page."


def assert_fails_in_one_line(result, *words, code=1):
    assert (result.returncode, result.stdout) == (code, "")
    assert len(result.stderr.splitlines()) == 1
    assert all(word in result.stderr for word in words), result.stderr


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_markdown_goes_to_standard_output_alone(hdsa, paper):
    result = hdsa("convert", paper, "--to", "md")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("# How Hedges Shelter Vegetable Gardens\n")
    assert "\n#### 2.2.1 Wind gauges\n" in result.stdout


def test_toc(hdsa, paper):
    toc = json.loads(hdsa("toc", paper).stdout)
    assert toc["title"] == "How Hedges Shelter Vegetable Gardens"
    first, second = toc["entries"][:2]
    assert (first["title"], first["level"], first["page"], first["children"]) == ("1 Introduction", 1, 1, [])
    with pymupdf.open(paper) as pdf:
        printed = pdf[0].search_for("1 Introduction")[0]
    assert first["position"] == pytest.approx({"x": printed.x0, "y": printed.y0}, abs=3)
    assert [entry["title"] for entry in second["children"]] == ["2.1 Choice of sites", "2.2 Instruments"]


def test_the_output_name_sets_the_format(hdsa, paper, tmp_path):
    assert hdsa("convert", paper, "-o", "paper.html").stdout == ""
    assert (tmp_path / "paper.html").read_text(encoding="utf-8").startswith("<!DOCTYPE html>")


def test_a_folder_is_mirrored_and_a_bad_file_fails_alone(hdsa, write_pdf, tmp_path):
    write_pdf("in/one.v2.pdf", SENTENCE)
    write_pdf("in/deep/twö two.PDF", SENTENCE)
    (tmp_path / "in" / "bad.pdf").write_text("no PDF")
    (tmp_path / "in" / "notes.txt").write_text("not an input")
    assert_fails_in_one_line(hdsa("convert", "in", "--to", "md", "-o", "out/"), "bad.pdf", "not a PDF")
    assert files_in(tmp_path / "out") == ["deep/twö two.md", "one.v2.md"]


def test_namesakes_get_an_output_each(hdsa, write_pdf, tmp_path):
    first, second = write_pdf("a/report.pdf", SENTENCE), write_pdf("b/report.pdf", SENTENCE)
    assert hdsa("convert", first, second, first, write_pdf("c/other.pdf", SENTENCE), "-o", "out").returncode == 0
    assert files_in(tmp_path / "out") == ["a/report.md", "b/report.md", "other.md"]


def test_a_batch_gives_the_same_bytes_as_a_single_run(hdsa, paper, write_pdf, tmp_path):
    hdsa("convert", write_pdf("other.pdf", SENTENCE), paper, "--to", "json", "-o", "out")
    assert (tmp_path / "out/paper.json").read_text(encoding="utf-8") == hdsa("convert", paper, "--to", "json").stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"<html>Not found</html>", "not a PDF"),
        (b"%PDF-1.7\n1 0 ob", "damaged"),
    ],
)
def test_unreadable_input(hdsa, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "in.pdf").write_bytes(content)
    assert_fails_in_one_line(hdsa("convert", "in.pdf", "-o", "out.md"), "in.pdf", cause)
    assert set(files_in(tmp_path)) <= {"in.pdf"}


def test_a_locked_file_needs_its_password(hdsa, write_pdf):
    locked = write_pdf("locked.pdf", SENTENCE, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="open")
    assert_fails_in_one_line(hdsa("convert", locked), "locked.pdf", "--password")
    assert_fails_in_one_line(hdsa("convert", locked, "--password", "shut"), "locked.pdf", "wrong")
    assert SENTENCE in hdsa("convert", locked, "--password", "open").stdout


def test_wrong_use(hdsa, write_pdf):
    source = write_pdf("in/one.pdf", SENTENCE)
    content = source.read_bytes()
    assert_fails_in_one_line(hdsa("convert", "in"), "-o FOLDER", code=2)
    assert_fails_in_one_line(hdsa("convert", source, "-o", source), "must not replace", code=2)
    assert source.read_bytes() == content


def test_an_unwritable_output_is_named(hdsa, write_pdf):
    source = write_pdf("in.pdf", SENTENCE)
    assert_fails_in_one_line(hdsa("convert", source, "-o", "in.pdf/out.md"), "out.md", "cannot be written")


def test_a_file_name_cannot_steer_the_terminal(hdsa):
    assert_fails_in_one_line(hdsa("convert", "a\x1b[2J\nb.pdf"), r"a\x1b[2J\nb.pdf")


def test_output_is_utf8_in_any_locale(hdsa, write_pdf):
    legacy = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    assert "Lemaître" in hdsa("convert", write_pdf("in.pdf", "Lemaître wrote this sentence."), env=legacy).stdout


def test_cuda_without_a_gpu_fails_and_auto_is_silent(hdsa, paper):
    no_gpu = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    assert_fails_in_one_line(hdsa("toc", paper, "--device", "cuda", env=no_gpu), "--device cuda needs")
    assert hdsa("toc", paper, "--device", "auto", env=no_gpu).stderr == ""


def test_version_and_help(hdsa):
    assert hdsa("--version").stdout == f"hdsa {version('hdsa')}\n"
    usage, first, example = [line.strip() for line in hdsa("--help").stdout.splitlines() if line.strip()][:3]
    assert ("Usage" in usage, first, example) == (True, "Examples:", "hdsa convert paper.pdf --to md")


def test_the_command_starts_without_the_heavy_libraries():
    code = "import sys, hdsa_cli.cli; print({'pymupdf', 'onnxruntime', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
