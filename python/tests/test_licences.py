"""What links malachite carries what its licence asks for, and the checker carries only ours."""

import hashlib
import subprocess
import sys
import tarfile
from email import message_from_bytes
from importlib.metadata import distribution
from pathlib import Path

import pytest

OURS = {"LICENSE-APACHE", "LICENSE-MIT"}
NOTICE = "LICENSE-MALACHITE-NOTICE"
# The SHA-256 of each text as Debian has it in /usr/share/common-licenses.
GNU = {
    "LICENSE-MALACHITE-GPL-3.0": (
        "3972dc9744f6499f0f9b2dbf76696f2ae7ad8af9b23dde66d6af86c9dfb36986"
    ),
    "LICENSE-MALACHITE-LGPL-3.0": (
        "e3a994d82e644b03a792a930f574002658412f62407f5fee083f2555c5f23118"
    ),
}
ALL = {*OURS, NOTICE, *GNU}
EXPRESSION = "(MIT OR Apache-2.0) AND LGPL-3.0-only"


def cargo(repository: Path, *arguments: str) -> list[str]:
    command = ["cargo", *arguments, "--locked", "--quiet"]
    return subprocess.check_output(command, cwd=repository, text=True).splitlines()


def linked_under_gnu(repository: Path, crate: str) -> dict[str, str]:
    """The crate's dependencies that have a GNU licence, and that licence."""
    tree = ["tree", "-p", crate, "--edges=normal", "--prefix=none", "--format={p}|{l}|"]
    rows = [line.split("|") for line in cargo(repository, *tree)]
    return {row[0].split()[0]: row[1] for row in rows if "GPL" in row[1]}


@pytest.mark.parametrize("name", GNU)
def test_the_gnu_texts_are_verbatim(repository: Path, name: str) -> None:
    text = (repository / name).read_text("utf-8")
    assert hashlib.sha256(text.encode()).hexdigest() == GNU[name]


def test_the_notice_names_every_gnu_library_and_every_text(repository: Path) -> None:
    libraries = linked_under_gnu(repository, "zonoset-python")
    assert set(libraries.values()) == {"LGPL-3.0-only"}
    words = {word.strip("(),.") for word in (repository / NOTICE).read_text("utf-8").split()}
    assert {*libraries, *OURS, *GNU} <= words


def test_the_installed_wheel_carries_the_texts(repository: Path) -> None:
    wheel = distribution("zonoset")
    assert wheel.metadata["License-Expression"] == EXPRESSION
    assert set(wheel.metadata.get_all("License-File", [])) == ALL
    for name in ALL:
        assert wheel.read_text(f"licenses/{name}") == (repository / name).read_text("utf-8"), name


def test_the_source_distribution_carries_the_texts(repository: Path, tmp_path: Path) -> None:
    command = [sys.executable, "-m", "maturin", "sdist", "--out", str(tmp_path)]
    subprocess.run(command, cwd=repository / "python", check=True)
    (path,) = tmp_path.glob("*.tar.gz")
    with tarfile.open(path) as archive:

        def read(name: str) -> bytes:
            file = archive.extractfile(f"{path.name.removesuffix('.tar.gz')}/{name}")
            assert file
            return file.read()

        metadata = message_from_bytes(read("PKG-INFO"))
        assert metadata["License-Expression"] == EXPRESSION
        assert set(metadata.get_all("License-File", [])) == ALL
        for name in ALL:
            assert read(name) == (repository / name).read_bytes(), name
        # The notice relies on this for the version of malachite.
        assert b'name = "malachite"' in read("Cargo.lock")


@pytest.mark.parametrize(
    ("crate", "texts"),
    [("zonoset", ALL), ("zonoset-core", ALL), ("zonoset-python", ALL), ("zonoset-check", OURS)],
)
def test_a_crate_carries_the_texts_that_apply(
    repository: Path, crate: str, texts: set[str]
) -> None:
    files = cargo(repository, "package", "-p", crate, "--list", "--allow-dirty")
    assert {name for name in files if name.startswith("LICENSE")} == texts
    assert bool(linked_under_gnu(repository, crate)) == (NOTICE in texts)
