"""Builds and attaches test files."""

import io

from PIL import Image

from tests.support.harness import generate_unique_name


def attach_file(site, content, suffix="txt", attached_to=("Customer", "Acme Trading"), **values):
    file_values = {
        "attached_to_doctype": attached_to[0],
        "attached_to_name": attached_to[1],
        "is_private": 1,
    } | values
    return site.insert_doc(
        "File", file_name=f"{generate_unique_name('scan')}.{suffix}", content=content, **file_values
    )


def build_image(image_format, size=(40, 20)):
    buffer = io.BytesIO()
    Image.new("RGB", size, "red").save(buffer, image_format)
    return buffer.getvalue()
