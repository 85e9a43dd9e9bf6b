"""The PDFium functions that are called for every word or shape.

pypdfium2's bindings check each argument, which takes three times as long as the call itself. These
do not: pass a handle as `c_void_p`, an index as `int`, and a place for a result with `byref`.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import pypdfium2.raw as pdfium


def handle(pointer: Any) -> ctypes.c_void_p:
    return ctypes.cast(pointer, ctypes.c_void_p)


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Callable[..., Any]:
    return ctypes.PYFUNCTYPE(result)(handle(function).value or 0)


char_box = _unchecked(pdfium.FPDFText_GetLooseCharBox)
char_colour = _unchecked(pdfium.FPDFText_GetFillColor)
char_font = _unchecked(pdfium.FPDFText_GetFontInfo)
char_matrix = _unchecked(pdfium.FPDFText_GetMatrix)
char_object = _unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
char_origin = _unchecked(pdfium.FPDFText_GetCharOrigin)
char_size = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
char_unicode = _unchecked(pdfium.FPDFText_GetUnicode, ctypes.c_uint)

page_object = _unchecked(pdfium.FPDFPage_GetObject, ctypes.c_void_p)
form_object = _unchecked(pdfium.FPDFFormObj_GetObject, ctypes.c_void_p)
form_length = _unchecked(pdfium.FPDFFormObj_CountObjects)
image_size = _unchecked(pdfium.FPDFImageObj_GetImagePixelSize)
object_bounds = _unchecked(pdfium.FPDFPageObj_GetBounds)
object_clip = _unchecked(pdfium.FPDFPageObj_GetClipPath, ctypes.c_void_p)
object_colour = _unchecked(pdfium.FPDFPageObj_GetFillColor)
object_mark = _unchecked(pdfium.FPDFPageObj_GetMarkedContentID)
object_matrix = _unchecked(pdfium.FPDFPageObj_GetMatrix)
object_outline = _unchecked(pdfium.FPDFPageObj_GetStrokeColor)
object_type = _unchecked(pdfium.FPDFPageObj_GetType)
is_translucent = _unchecked(pdfium.FPDFPageObj_HasTransparency)
text_mode = _unchecked(pdfium.FPDFTextObj_GetTextRenderMode)

path_mode = _unchecked(pdfium.FPDFPath_GetDrawMode)
path_length = _unchecked(pdfium.FPDFPath_CountSegments)
path_segment = _unchecked(pdfium.FPDFPath_GetPathSegment, ctypes.c_void_p)
clip_paths = _unchecked(pdfium.FPDFClipPath_CountPaths)
clip_length = _unchecked(pdfium.FPDFClipPath_CountPathSegments)
clip_segment = _unchecked(pdfium.FPDFClipPath_GetPathSegment, ctypes.c_void_p)
segment_point = _unchecked(pdfium.FPDFPathSegment_GetPoint)
segment_type = _unchecked(pdfium.FPDFPathSegment_GetType)

element_child = _unchecked(pdfium.FPDF_StructElement_GetChildAtIndex, ctypes.c_void_p)
element_length = _unchecked(pdfium.FPDF_StructElement_CountChildren)
element_mark = _unchecked(pdfium.FPDF_StructElement_GetChildMarkedContentID)
element_type = _unchecked(pdfium.FPDF_StructElement_GetType)


class Results:
    """Room for the numbers that a call writes, and a pointer to each."""

    def __init__(self, kind: Any, count: int) -> None:
        self.values: Any = (kind * count)()
        step = ctypes.sizeof(kind)
        self.places = tuple(ctypes.byref(self.values, step * index) for index in range(count))
