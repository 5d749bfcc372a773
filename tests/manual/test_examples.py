"""Every example of README.md and docs/ works as it is shown, and every link leads somewhere."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

import psl
from tests.manual.pages import PAGES, ROOT, examples_in
from tests.manual.reader import Reader

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def folder(tmp_path, own_home, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs" / "examples", tmp_path / "examples"))


def follow(markdown, name="page", has_data=False):
    """Returns the places of the examples that had to be left out for lack of the public data."""
    left_out = []
    with Reader() as reader:
        for example in examples_in(markdown, name):
            if "SOFTCHEF_DATA" in example.text and example.is_run and not has_data:
                left_out.append(example.place)
                continue
            try:
                reader.follow(example)
            except Exception as error:
                error.add_note(f"The example is in {example.place}.")
                raise
    return left_out


@every_page
def test_examples(page, folder, data_folder, monkeypatch):
    monkeypatch.setenv("SOFTCHEF_DATA", str(data_folder))
    if left_out := follow(page.read_text(encoding="utf-8"), page.name, data_folder.is_dir()):
        pytest.skip(f"the other examples passed, but these need SOFTCHEF_DATA: {'; '.join(left_out)}")


@every_page
def test_links(page):
    inlines = (token.children or () for token in MarkdownIt().parse(page.read_text(encoding="utf-8")))
    targets = (token.attrGet("href") or token.attrGet("src") for tokens in inlines for token in tokens)
    for link in (urlsplit(target) for target in targets if target):
        if not link.scheme:
            path = page.parent / link.path if link.path else page
            assert path.exists(), link.geturl()
            assert not link.fragment or link.fragment in anchors(path), link.geturl()


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(
    "markdown",
    [
        "    true",
        "```\ntrue\n```",
        "```sh\ntrue\nfalse | cat\n```",
        "```console\n$ echo one\ntwo\n```",
        "```python\n1 / 0\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
        "```json\n{\n```",
        "```psl\n1: A(X) ->\n```",
        "<!-- not run -->\n```sh\nfalse\n```",
        "<!-- not run: slow -->\n```sh\nsoftchef ask --wont gin\n```",
        "<!-- not run: slow -->\n```sh\npython -m benchmarks.nothing\n```",
        "<!-- tested with `9` as `1`: slow -->\n```sh\ntrue\n```",
    ],
)
def test_a_wrong_example_is_caught(markdown, folder):
    with pytest.raises((AssertionError, ZeroDivisionError, ValueError, psl.PslError)):
        follow(markdown)


def test_a_note_changes_its_own_block_alone(folder):
    changed = "<!-- tested with `9` as `1`: slow -->\n```console\n$ expr 9 + 1\n2\n```\n"
    assert follow(f"{changed}```console\n$ expr 9 + 1\n10\n```\n```sh\nls $SOFTCHEF_DATA\n```") == [
        "page, line 10"
    ]
