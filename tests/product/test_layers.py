import ast
from pathlib import Path

import turkner

LAYERS = """
    errors files store text doc formats reports morphology lexicon normalize names evaluation ner
    pipeline learning syntax relations discovery scale search web spacy_component build cli __main__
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


def test_imports_point_one_way():
    backwards = []
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for module in imports_at_run_time(ast.parse(path.read_text("utf-8"))):
            package, _, rest = module.partition(".")
            if (
                package == "turkner"
                and rest
                and LAYERS.index(rest.partition(".")[0]) > LAYERS.index(layer)
            ):
                backwards.append((path.name, module))
    assert backwards == []
