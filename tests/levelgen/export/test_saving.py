import errno
import os
from pathlib import Path

import pytest

from levelgen.export import SUFFIXES, write, write_contact_sheet
from levelgen.recipes.run import generate


@pytest.fixture(scope="module")
def draft():
    return generate("miniworld", 1, size=(20, 12))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_write_returns_its_files_and_gives_the_same_bytes_each_time(tmp_path, draft, suffix):
    path = tmp_path / f"a{suffix.upper()}"
    written = write(draft, str(path), overwrite=False)
    first = contents(tmp_path)
    assert written[0] == path and sorted(written) == sorted(tmp_path.iterdir())
    path.write_text("old")
    write(draft, path, overwrite=True)
    assert contents(tmp_path) == first


@pytest.mark.parametrize(
    ("name", "taken"), [*((f"a{s}", f"a{s}") for s in SUFFIXES), ("a.tmx", "a.tileset.png")]
)
def test_without_overwrite_no_file_is_replaced(tmp_path, draft, name, taken):
    (tmp_path / taken).write_text("mine")
    with pytest.raises(FileExistsError, match=taken):
        write(draft, tmp_path / name)
    assert contents(tmp_path) == {taken: b"mine"}


def test_a_name_that_is_taken_at_the_last_moment_is_not_replaced(tmp_path, draft, monkeypatch):
    replace = Path.replace

    def with_a_rival(self, target):
        if target.suffix == ".png":
            (tmp_path / "a.tmx").write_text("mine")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", with_a_rival)
    with pytest.raises(FileExistsError):
        write(draft, tmp_path / "a.tmx", overwrite=False)
    assert contents(tmp_path) == {"a.tmx": b"mine"}


@pytest.mark.parametrize(("suffix", "room_for"), [*((suffix, 0) for suffix in SUFFIXES), (".tmx", 1)])
def test_a_full_disk_leaves_the_old_files(tmp_path, draft, monkeypatch, suffix, room_for):
    old = {f"a{suffix}": b"old", "a.tileset.png": b"old"}
    for name, content in old.items():
        (tmp_path / name).write_bytes(content)
    fits = iter([True] * room_for)

    def fsync(descriptor):
        if not next(fits, False):
            raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match=r"No space left.*a\.\w+"):
        write(draft, tmp_path / f"a{suffix}", overwrite=True)
    assert contents(tmp_path) == old


def test_a_contact_sheet_is_not_drawn_for_a_file_that_is_in_the_way(tmp_path, draft):
    (path,) = write_contact_sheet([draft], tmp_path / "a.png")
    drafts = iter([draft])
    with pytest.raises(FileExistsError):
        write_contact_sheet(drafts, path)
    assert next(drafts) is draft


@pytest.mark.parametrize(
    ("name", "error"),
    [("a.bmp", ValueError), ("a", ValueError), ("no/a.tmx", FileNotFoundError), ("d.tmx", IsADirectoryError)],
)
def test_a_bad_path_is_named_and_nothing_is_written(tmp_path, draft, name, error):
    (tmp_path / "d.tmx").mkdir()
    with pytest.raises(error, match=f"{Path(name).name}'"):
        write(draft, tmp_path / name, overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["d.tmx"]
