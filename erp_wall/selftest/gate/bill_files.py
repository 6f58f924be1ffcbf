"""Builds bill files: a PDF with a text layer, or an image without one."""

import io

from PIL import Image, ImageDraw
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def build_pdf(lines: list[str]) -> bytes:
    """Return a one-page PDF of `lines`, which must be ASCII without parentheses."""
    writer, content_stream, output = PdfWriter(), DecodedStreamObject(), io.BytesIO()
    page = writer.add_blank_page(595, 842)
    font_entries = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font_entries.items()})
    fonts = DictionaryObject({NameObject("/F1"): font})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
    content_stream.set_data(
        f"BT /F1 14 Tf 20 TL 60 780 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode()
    )
    page.replace_contents(content_stream)
    writer.write(output)
    return output.getvalue()


def build_photo(lines: list[str]) -> bytes:
    image, output = Image.new("L", (420, 240), "white"), io.BytesIO()
    ImageDraw.Draw(image).multiline_text((20, 20), "\n".join(lines), font_size=18)
    image.save(output, "PNG")
    return output.getvalue()
