import ast
from pathlib import Path

import turkner

# A module belongs to the longest name here that its own starts with.
LAYERS = """
    errors windows files store text doc formats reports morphology lexicon values normalize names
    lexicon.readings lexicon.resources evaluation ner redact.finding pipeline
    learning syntax relations discovery redact scale search web spacy_component recipes cli __main__
""".split()
PACKAGE = Path(turkner.__file__).parent


def imports_at_run_time(node):
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ImportFrom):
            yield child.module
        elif isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield from imports_at_run_time(child)


def layer_of(module):
    names = [name for name in LAYERS if f"{module}.".startswith(f"turkner.{name}.")]
    return LAYERS.index(max(names, key=len))


def test_imports_point_one_way():
    backwards = []
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        importer = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for module in imports_at_run_time(ast.parse(path.read_text("utf-8"))):
            if module.startswith("turkner.") and layer_of(module) > layer_of(importer):
                backwards.append((importer, module))
    assert backwards == []
