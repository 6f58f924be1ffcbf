"""Inspects and renders PDF pages with PDFium."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from erp_wall.core import refusal_codes

# PDFium is not thread-safe, even across documents.
PDFIUM_LOCK = threading.Lock()
MAX_PIXELS = 60_000_000
BLANK_TEST_SIDE_LENGTH = 600
# Of 255 grey levels: anything lighter is paper or compression noise.
MIN_PAPER_LEVEL = 235


class PageGraphics(NamedTuple):
    # The summed area of the page's images, divided by the page's area.
    image_coverage: float
    path_count: int


@contextmanager
def open_document(content: bytes) -> Iterator[Any]:
    """Yield `content` as a PDFium document. Use and close its pages inside the block, which holds the lock."""
    with PDFIUM_LOCK:
        # Imported lazily: most workers never open a PDF.
        import pypdfium2

        with closing(pypdfium2.PdfDocument(content)) as document:
            document.init_forms()
            yield document


def measure_graphics(document: Any, page_number: int) -> PageGraphics:
    """Return the graphics of the 1-based `page_number`, including those inside form XObjects."""
    from pypdfium2 import raw

    with closing(document[page_number - 1]) as page:
        image_area = sum(map(_get_image_area, page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])))
        path_count = sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
        return PageGraphics(image_area / (page.get_width() * page.get_height()), path_count)


def render_page(document: Any, page_number: int, side_length: int) -> Any:
    """Return the 1-based `page_number` as a PIL image whose longer side is `side_length` pixels."""
    from pypdfium2 import raw

    with closing(document[page_number - 1]) as page:
        image_sizes = (image.get_px_size() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        if sum(width * height for width, height in image_sizes) > MAX_PIXELS:
            raise refusal_codes.UNREADABLE_FILE(
                f"The images of page {page_number} exceed {MAX_PIXELS:,} pixels."
            )
        with closing(page.render(scale=side_length / max(page.get_size()))) as bitmap:
            return bitmap.to_pil().copy()


def is_blank(document: Any, page_number: int) -> bool:
    """Return True if the 1-based `page_number` renders as white paper."""
    darkest, _ = render_page(document, page_number, BLANK_TEST_SIDE_LENGTH).convert("L").getextrema()
    return bool(darkest >= MIN_PAPER_LEVEL)


def _get_image_area(page_object: Any) -> float:
    """Return the area of `page_object`: a unit square scaled by its matrix and by each enclosing form's."""
    area = 1.0
    while page_object is not None:
        matrix = page_object.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        page_object = page_object.container
    return area
