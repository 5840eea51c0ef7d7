import numpy as np
import pytest
from PIL import Image

from levelgen import export, generate
from levelgen.assets import FONT
from levelgen.fonts import bundled_font
from levelgen.looks import Looks
from riverdelve.content.fonts import load_typeface
from riverdelve.content.load import load_content
from tests.drivers.fonts import BEHIND, write_cp437, write_outlines


def ink(font, char):
    return font.glyph(ord(char))[..., 3]


@pytest.mark.parametrize(("behind", "suffix"), [*((name, "png") for name in BEHIND), ("magenta", "bmp")])
def test_a_sheet_gives_the_glyphs_that_it_was_made_from(tmp_path, behind, suffix):
    font = load_typeface(write_cp437(tmp_path / f"sheet.{suffix}", behind)).font
    assert font.cell == (10, 20)
    for char in "@g#≈♣─░é":
        assert np.array_equal(ink(font, char), ink(bundled_font(), char))


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_bdf_is_read(tmp_path, ending):
    (tmp_path / "a.bdf").write_bytes(FONT.read_bytes().replace(b"\n", ending))
    font = load_typeface(tmp_path / "a.bdf").font
    assert all(np.array_equal(ink(font, char), ink(bundled_font(), char)) for char in "@g≈")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"BITMAP\n", b"BITMAP\njunk\n", "failed to unpack bitmap on line"),
        (b"STARTPROPERTIES ", b"STARTPROPERTIES 9999999", "it cannot hold"),
    ],
)
def test_a_damaged_bdf_gets_our_message_and_no_other(tmp_path, caplog, old, new, cause):
    (tmp_path / "a.bdf").write_bytes(FONT.read_bytes().replace(old, new, 1))
    with pytest.raises(
        ValueError, match=f"a.bdf cannot be used as a font: this BDF file is damaged: {cause}"
    ):
        load_typeface(tmp_path / "a.bdf")
    assert not caplog.records


@pytest.mark.parametrize("behind", ["magenta", "black"])
def test_a_sheet_may_have_a_drawing_in_its_first_cell(tmp_path, behind):
    with Image.open(path := write_cp437(tmp_path / "a.png", behind)) as image:
        image.paste((0, 90, 0), (0, 0, 10, 9))
        image.save(path)
    assert np.array_equal(ink(load_typeface(path).font, "@"), ink(bundled_font(), "@"))


def test_outlines_are_drawn_anew_when_enlarged(tmp_path):
    font, enlarged = load_typeface(write_outlines(tmp_path / "a.ttf"))
    assert enlarged(2).cell == (2 * font.cell[0], 2 * font.cell[1])
    assert not np.array_equal(ink(enlarged(2), "g"), ink(font, "g").repeat(2, 0).repeat(2, 1))
    assert ink(font, "─").max(axis=0).min() > 100
    assert np.array_equal(ink(font, "♣"), ink(font, "&"))


def test_no_glyph_of_the_game_is_blank_or_a_question_mark_in_a_poor_font(tmp_path):
    content = load_content()
    used = {char for tile in content.catalog.tiles for char in tile.glyph + tile.variants}
    used |= {glyph for glyph, _ in content.figures.values()} | set("┏━┃…→")
    for path in (write_cp437(tmp_path / "a.png", cell=(8, 8)), write_outlines(tmp_path / "a.ttf")):
        font = load_typeface(path).font
        for char in used - {" ", "?"}:
            assert ink(font, char).any()
            assert not np.array_equal(ink(font, char), ink(font, "?")), char
        assert np.array_equal(ink(font, "漢"), ink(font, "?"))


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "odd", "tiny", "blank", "png", "bdf", "ttf"])
def test_a_file_that_is_no_font_is_named(tmp_path, fault):
    path = tmp_path / "bad.png"
    if fault in ("odd", "tiny", "blank"):
        Image.new("RGB", ({"odd": 100, "tiny": 16, "blank": 128}[fault],) * 2).save(path)
    elif fault in ("png", "bdf", "ttf"):
        whole = FONT if fault == "bdf" else (write_cp437 if fault == "png" else write_outlines)(path)
        path.write_bytes(whole.read_bytes()[:900])
    elif fault != "missing":
        path.write_text("hello" * (fault == "text"))
    with pytest.raises(ValueError, match=r"bad\.png cannot be used as a font"):
        load_typeface(path)


def test_pictures_are_drawn_in_the_font(tmp_path):
    draft = generate("buds", 1, size=(30, 20))

    def picture(path):
        looks = Looks(draft.level.tiles, draft.catalog.autotiles, font=load_typeface(path).font)
        return export.as_image(draft, looks=looks)

    assert picture(write_cp437(tmp_path / "a.png", cell=(12, 12))).size == (360, 240)
    assert picture(FONT) == export.as_image(draft)
    outlines = write_outlines(tmp_path / "a.ttf")
    width, height = load_typeface(outlines).font.cell
    assert picture(outlines).size == (30 * width, 20 * height)


@pytest.mark.parametrize(
    ("registry", "encoding", "char", "place"),
    [
        ("IBM", "CP437", "♣", 5),
        ("IBM", "437", "≈", 247),
        ("KOI8", "R", "·", 158),
        ("ISO10646", "1", "·", 183),
    ],
)
def test_a_bdf_in_a_code_page_has_its_glyphs_where_that_puts_them(tmp_path, registry, encoding, char, place):
    (tmp_path / "a.bdf").write_text(
        "STARTFONT 2.1\nFONT a\nSIZE 4 75 75\nFONTBOUNDINGBOX 8 4 0 0\nSTARTPROPERTIES 2\n"
        f'CHARSET_REGISTRY "{registry}"\nCHARSET_ENCODING "{encoding}"\nENDPROPERTIES\nCHARS 1\n'
        f"STARTCHAR a\nENCODING {place}\nBBX 8 4 0 0\nBITMAP\nFF\nFF\nFF\nFF\nENDCHAR\nENDFONT\n"
    )
    font = load_typeface(tmp_path / "a.bdf").font
    assert ink(font, char).all()
    assert ink(font, chr(place)).all() == (chr(place) == char)
