import zlib

import pytest

from turkner.formats.pdf.pages import PdfError, read_pdf

TEXT = b"BT /F 11 Tf 50 700 Td (Ece Tan geldi.) Tj ET\n"


def pdf_of(content, pages=1, forms=b""):
    """All pages share the content."""
    zipped = zlib.compress(content)
    return (
        b"%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        b"2 0 obj <</Type/Pages/Count %d/Kids[%b]/MediaBox[0 0 595 842]>> endobj\n"
        b"3 0 obj <</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</XObject<</X 5 0 R>>\n"
        b"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"
        b"4 0 obj <</Filter/FlateDecode/Length %d>> stream\n%b\nendstream endobj\n"
        b"%btrailer <</Root 1 0 R>>\n"
    ) % (pages, b"3 0 R " * pages, len(zipped), zipped, forms)


def test_pages_and_characters_are_limited():
    assert len(read_pdf(pdf_of(TEXT, 3), "a.pdf", max_characters=42).lines) == 3
    with pytest.raises(PdfError, match="a.pdf: has over 20,000 pages or 41 characters"):
        read_pdf(pdf_of(TEXT, 3), "a.pdf", max_characters=41)
    with pytest.raises(PdfError, match="has over 20,000 pages"):
        read_pdf(pdf_of(TEXT, 20_001), "a.pdf")


def test_a_small_file_that_unfolds_without_end_is_refused():
    """Each form draws the next one ten times."""
    forms = b"".join(
        b"%d 0 obj <</Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X %d 0 R>>>>>> stream\n"
        b"%b\nendstream endobj\n" % (number, number + 1, b"/X Do " * 10)
        for number in range(5, 17)
    )
    with pytest.raises(PdfError, match="far more memory or time"):
        read_pdf(pdf_of(b"/X Do", forms=forms), "a.pdf")


def test_no_module_of_the_working_folder_is_run(tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert read_pdf(pdf_of(TEXT), "a.pdf").lines[0].text == "Ece Tan geldi."
