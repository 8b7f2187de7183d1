import re
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
RECIPES = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE.read_text("utf-8"), re.S)


@pytest.mark.parametrize("library", ["spacy", "pandas"])
def test_the_recipe_prints_what_the_page_shows(library, capsys):
    ((code, output),) = [recipe for recipe in RECIPES if f"import {library}" in recipe[0]]
    exec(code, {})
    assert capsys.readouterr().out.split() == output.split()
