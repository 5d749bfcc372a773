"""Bytes, text and XML from files that anyone may have written, for ontologies and recipes alike."""

import codecs
import gzip
import io
import json
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml import etree

#: Recipes shrink about 4 times under gzip, RDF up to 50 times, and a run of one byte about 1,000 times.
MAX_EXPANSION = 200

_CHUNK_BYTES = 2**24


@dataclass(frozen=True)
class FileReader:
    """Reads one sort of file. A `place` names the data in messages.

    Attributes:
        error: What is raised for any fault.
        max_bytes: The largest file, unzipped.
        wanted: What such a file is called in a remedy.
    """

    error: type[Exception]
    max_bytes: int
    wanted: str

    def read(self, path: Path) -> bytes:
        buffer = io.BytesIO()
        try:
            self.check_size(path.stat().st_size, str(path))
            with path.open("rb") as file:
                # A pipe has no size to check beforehand.
                while chunk := file.read(_CHUNK_BYTES):
                    self.check_size(buffer.tell() + buffer.write(chunk), str(path))
        except OSError as error:
            raise self.unreadable(path, error) from error
        return buffer.getvalue()

    def unreadable(self, path: Path, error: OSError) -> Exception:
        return self.error(f"{path}: {error.strerror}; give {self.wanted}, or a folder of them")

    def check_size(self, size: int, place: str, limit: int | None = None) -> None:
        if size > (limit := limit or self.max_bytes):
            raise self.error(
                f"{place}: larger than the limit of {limit >> 20} MB; split it into several files"
            )

    def unzipped(self, data: bytes, place: str) -> bytes:
        """The content of gzipped data; other data as it is."""
        if not data.startswith(b"\x1f\x8b"):
            return data
        packed, buffer = io.BytesIO(data), io.BytesIO()
        try:
            with gzip.open(packed) as file:
                while chunk := file.read(_CHUNK_BYTES):
                    buffer.write(chunk)
                    self.check_size(buffer.tell(), place)
                    if buffer.tell() > max(_CHUNK_BYTES, MAX_EXPANSION * packed.tell()):
                        raise self.error(
                            f"{place}: expands more than {MAX_EXPANSION} times, which real files do not; "
                            "unzip it yourself if you trust it"
                        )
        except (OSError, EOFError, zlib.error) as error:
            raise self.error(
                f"{place}: the gzip data is damaged or cut short ({error}); copy it again"
            ) from error
        return buffer.getvalue()

    def text(self, data: bytes, place: str) -> str:
        """All that `open_text` gives."""
        try:
            return open_text(data).read()
        except UnicodeError as error:
            raise self.undecodable(data, place) from error

    def undecodable(self, data: bytes, place: str) -> Exception:
        """What to raise when `open_text` meets bytes that it cannot decode."""
        text = data.decode(json.detect_encoding(data), errors="replace")
        at = text.find("\ufffd")
        line, around = text.count("\n", 0, at) + 1, text[max(0, at - 20) : at + 20]
        return self.error(f"{place}, line {line}: {around!r} is not UTF-8; save the file with UTF-8 encoding")

    def xml(self, data: bytes, place: str) -> "etree._Element":
        """The root element, without comments or processing instructions.

        External entities and DTDs are never read. libxml2 bounds nesting and the growth of internal entities.
        """
        from lxml import etree

        parser = etree.XMLParser(
            resolve_entities="internal",  # type: ignore[arg-type]
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )
        # XML allows nothing before its declaration, but editors and pasting leave blank lines there.
        content = data.removeprefix(codecs.BOM_UTF8).lstrip()
        if not content:
            raise self.error(f"{place}: the file is empty; give an XML document")
        try:
            return etree.fromstring(content, parser)
        except etree.XMLSyntaxError as error:
            line = (error.lineno or 1) + data.count(b"\n", 0, len(data) - len(content))
            reason = str(error.msg).rsplit(", line ", 1)[0].strip()
            if error.code == etree.ErrorTypes.ERR_NO_MEMORY:  # type: ignore[attr-defined]
                raise self.too_much(place) from error
            if re.search("amplification|XML_PARSE_HUGE|entity reference loop", reason):
                raise self.error(
                    f"{place}, line {line}: the XML is nested too deeply, or its entities or texts are too "
                    "large; write it out plainly"
                ) from error
            raise self.error(
                f"{place}, line {line}: not well-formed XML ({reason}); mend it there. "
                "Write & as &amp;, and save the file as UTF-8 or declare its encoding"
            ) from error

    def too_much(self, place: str) -> Exception:
        """What to raise for a `MemoryError`."""
        return self.error(f"{place}: there is not enough memory to read it; split it into several files")


def open_text(data: bytes) -> io.TextIOWrapper:
    """UTF-8, or the UTF-16 or UTF-32 that a byte-order mark declares, with every line end as a newline."""
    return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data))


def opening(data: bytes) -> str:
    """The start of a file's text, which tells its format."""
    return data.lstrip()[: 2**16].decode(json.detect_encoding(data), errors="ignore").lstrip()


def unzipped_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path
