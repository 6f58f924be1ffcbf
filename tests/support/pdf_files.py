"""Builds PDFs that mix text, images and blank pages."""

import io

from PIL import Image
from pypdf import PdfReader, PdfWriter, Transformation
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from erp_wall.selftest.gate import bill_files


def build_text_pdf(*texts, password=None):
    """Return a PDF with one page for each of `texts`."""
    writer = PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    for text in texts:
        page, content_stream = writer.add_blank_page(200, 200), DecodedStreamObject()
        content_stream.set_data(f"BT /F1 12 Tf 10 100 Td ({text}) Tj ET".encode())
        page["/Resources"][NameObject("/Font")] = DictionaryObject({NameObject("/F1"): font})
        page.replace_contents(content_stream)
    if password:
        writer.encrypt(password)
    return serialize_pdf(writer)


def build_image_pdf(color="gray", size=(595, 842)):
    buffer = io.BytesIO()
    Image.new("RGB", size, color).save(buffer, "pdf")
    return buffer.getvalue()


def concatenate_pdfs(*contents):
    writer = PdfWriter()
    for content in contents:
        writer.append(io.BytesIO(content))
    return serialize_pdf(writer)


def build_scan_pdf(strip_colors, stamp=""):
    """Return one page covered by an image strip for each of `strip_colors`, from the top, and `stamp` as text."""
    writer = PdfWriter(clone_from=io.BytesIO(bill_files.build_pdf([stamp] if stamp else [])))
    height = 842 // len(strip_colors)
    for index, color in enumerate(reversed(strip_colors)):
        strip = PdfReader(io.BytesIO(build_image_pdf(color, (595, height)))).pages[0]
        writer.pages[0].merge_transformed_page(
            strip, Transformation().translate(0, index * height), over=False
        )
    return serialize_pdf(writer)


def serialize_pdf(writer):
    buffer = io.BytesIO()
    writer.write(buffer)
    return buffer.getvalue()
