"""Extracts text or images from the bytes of a text file, a PDF or an image."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from erp_wall.core import refusal_codes
from erp_wall.core.verdicts import Refusal
from erp_wall.files import pdf_pages
from erp_wall.files.domain.text_layer import FileText, has_text_layer

PAGE_LENGTH = 20_000
MAX_PDF_PAGES_PER_CALL = 20
MAX_PDF_PAGE_BYTES = 3_000_000
# Models scale a larger image down anyway.
MAX_IMAGE_SIDE = 2000
STRIP_HEIGHT = 100
PDF = "application/pdf"
# Limits of `extract_text`, which runs inside a write's transaction.
MAX_EXTRACTED_PAGES = 100
MAX_EXTRACTED_CHARACTERS = 1_000_000
# A page is a scan if images cover this much of it, whatever text it has.
MIN_SCAN_COVERAGE = 0.5
# On a page with only a text stamp, graphics above these limits are content, not a logo or ruled lines.
MIN_CONTENT_COVERAGE = 0.1
MIN_CONTENT_PATH_COUNT = 100
IMAGE_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "TIFF", "BMP")


class PageContent(NamedTuple):
    page_count: int
    last_page: int
    text: str = ""
    # Media type and bytes.
    image: tuple[str, bytes] | None = None


def extract_page(content: bytes, page: int) -> PageContent:
    """Return the text or image of the 1-based `page` of `content`.

    The media type is detected from the bytes, not from the file name.
    """
    media_type = _guess_media_type(content)
    if media_type != PDF and not media_type.startswith("image/"):
        return _extract_text_page(content, page, media_type)
    with _refuse_damaged_file(media_type):
        return _extract_pdf_pages(content, page) if media_type == PDF else _extract_image_page(content, page)


def extract_text(content: bytes) -> FileText:
    """Return the text of all pages of `content`, and whether any part of the file is missing from it."""
    media_type = _guess_media_type(content)
    if media_type.startswith("image/"):
        # Refuses an image that the person could not be shown.
        extract_page(content, 1)
        return FileText(is_complete=False, is_image_only=True)
    if media_type == PDF:
        with _refuse_damaged_file(media_type):
            return _extract_pdf_text(content)
    text = _decode_text(content, media_type)
    if len(text) <= MAX_EXTRACTED_CHARACTERS:
        return FileText(text)
    # Truncation can split a number, so trailing digits are removed.
    return FileText(text[:MAX_EXTRACTED_CHARACTERS].rstrip("0123456789.,' "), is_complete=False)


def _guess_media_type(content: bytes) -> str:
    # These libraries are imported lazily, because most workers never open a file.
    import filetype

    return filetype.guess_mime(content) or ""


@contextmanager
def _refuse_damaged_file(media_type: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        # A damaged file makes its parser raise errors of every kind.
        raise refusal_codes.UNREADABLE_FILE(
            f"The {media_type} file can't be read: {str(error)[:200]}"
        ) from error


def _decode_text(content: bytes, media_type: str) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        cause = f"is {media_type}" if media_type else "is not UTF-8 text"
        raise refusal_codes.UNREADABLE_FILE(f"The file {cause}. Only UTF-8 text, PDFs and images are read.")
    return text


def _extract_text_page(content: bytes, page: int, media_type: str) -> PageContent:
    text = _decode_text(content, media_type)
    page_count = _validate_page_number(page, max(1, math.ceil(len(text) / PAGE_LENGTH)))
    return PageContent(page_count, page, text[(page - 1) * PAGE_LENGTH : page * PAGE_LENGTH])


def _open_pdf(content: bytes) -> Any:
    from pypdf import PdfReader

    document = PdfReader(io.BytesIO(content))
    if document.is_encrypted and not document.decrypt(""):
        raise refusal_codes.UNREADABLE_FILE("The PDF is protected by a password.")
    return document


def _extract_pdf_pages(content: bytes, first_page: int) -> PageContent:
    """Return the text of the pages from `first_page` that fit in PAGE_LENGTH.

    A scanned page is returned alone, as a rendered image with any text that it has.
    """
    document = _open_pdf(content)
    page_count = _validate_page_number(first_page, len(document.pages))
    texts: list[str] = []
    with pdf_pages.open_document(content) as pdfium_document:
        for page_number in range(first_page, min(page_count + 1, first_page + MAX_PDF_PAGES_PER_CALL)):
            text = _extract_text_layer(document.pages[page_number - 1])
            if (
                text is None
                or _is_image_page(pdfium_document, page_number, text)
                or pdf_pages.measure_graphics(pdfium_document, page_number).image_coverage
                >= MIN_SCAN_COVERAGE
            ):
                if texts:
                    break
                image = pdf_pages.render_page(pdfium_document, page_number, MAX_IMAGE_SIDE)
                return PageContent(page_count, first_page, text or "", _encode_image(image))
            if texts and sum(map(len, texts)) + len(text) > PAGE_LENGTH:
                break
            texts.append(text)
    return PageContent(page_count, first_page + len(texts) - 1, "\n\f".join(texts))


def _extract_pdf_text(content: bytes) -> FileText:
    pages = _open_pdf(content).pages
    texts: list[str | None] = []
    for page in pages[:MAX_EXTRACTED_PAGES]:
        if sum(len(text or "") for text in texts) > MAX_EXTRACTED_CHARACTERS:
            break
        texts.append(_extract_text_layer(page))
    sparse_texts = {
        index: text for index, text in enumerate(texts) if text is not None and not has_text_layer(text)
    }
    image_pages = set()
    if sparse_texts:
        with pdf_pages.open_document(content) as pdfium_document:
            image_pages = {
                index
                for index, text in sparse_texts.items()
                if _is_image_page(pdfium_document, index + 1, text)
            }
    has_failed = None in texts or len(texts) < len(pages)
    has_text = any(text for index, text in enumerate(texts) if index not in image_pages)
    return FileText(
        "\n\f".join(filter(None, texts)),
        is_complete=not (has_failed or image_pages),
        is_image_only=bool(image_pages) and not (has_failed or has_text),
    )


def _is_image_page(pdfium_document: Any, page_number: int, text: str) -> bool:
    """Return True if the page's content is in its graphics, and `text` is at most a stamp."""
    if has_text_layer(text):
        return False
    if not text:
        return not pdf_pages.is_blank(pdfium_document, page_number)
    graphics = pdf_pages.measure_graphics(pdfium_document, page_number)
    return graphics.image_coverage >= MIN_CONTENT_COVERAGE or graphics.path_count >= MIN_CONTENT_PATH_COUNT


def _extract_text_layer(page: Any) -> str | None:
    """Return the text of `page`, or None if the extraction fails."""
    try:
        content_stream = page.get_contents()
        if content_stream is None or len(content_stream.get_data()) <= MAX_PDF_PAGE_BYTES:
            return str(page.extract_text()).strip().encode(errors="replace").decode()
    except Exception:  # noqa: BLE001 - a damaged font or stream raises errors of every kind
        return None
    raise refusal_codes.UNREADABLE_FILE(
        f"A page of the PDF unpacks to more than {MAX_PDF_PAGE_BYTES:,} bytes."
    )


def _extract_image_page(content: bytes, page: int) -> PageContent:
    from PIL import Image

    image = Image.open(io.BytesIO(content), formats=IMAGE_FORMATS)
    # Scanners put several pages in one TIFF.
    page_count = _validate_page_number(page, image.n_frames if image.format == "TIFF" else 1)
    image.seek(page - 1)
    return PageContent(page_count, page, image=_encode_image(image))


def _encode_image(image: Any) -> tuple[str, bytes]:
    """Return `image` as an upright JPEG on a white background, without EXIF data, which can hold a location."""
    from PIL import Image, ImageOps

    if image.width * image.height > pdf_pages.MAX_PIXELS:
        raise refusal_codes.UNREADABLE_FILE(f"The image has more than {pdf_pages.MAX_PIXELS:,} pixels.")
    upright = ImageOps.exif_transpose(_downscale_image(image))
    upright.thumbnail((MAX_IMAGE_SIDE, MAX_IMAGE_SIDE))
    canvas, encoded = Image.new("RGB", upright.size, "white"), io.BytesIO()
    canvas.paste(upright, mask=upright)
    canvas.save(encoded, "JPEG", quality=88)
    return "image/jpeg", encoded.getvalue()


def _downscale_image(image: Any) -> Any:
    """Return `image` downscaled to RGBA. It is converted in strips, since a full copy can take 240 MB."""
    from PIL import ExifTags, Image

    factor = max(1, max(image.size) // MAX_IMAGE_SIDE)
    downscaled = Image.new("RGBA", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, image.height, factor * STRIP_HEIGHT):
        strip = image.crop((0, top, image.width, min(image.height, top + factor * STRIP_HEIGHT)))
        downscaled.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    downscaled.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return downscaled


def _validate_page_number(page: int, page_count: int) -> int:
    if page > page_count:
        raise refusal_codes.BAD_ARGUMENTS(f"`page` is {page}; the file's last page is {page_count}.")
    return page_count
