import csv
import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from turkner.cli.relations import bootstrap, cluster, count
from turkner.errors import MissingExtraError, OutputError
from turkner.relations.corpus import read_relations


def call(module, *arguments):
    """In this process: starting one costs more than the work."""
    return CliRunner().invoke(module.command, list(map(str, arguments)), catch_exceptions=False)


def test_count_tags_plain_text(run, lives):
    text = "".join(doc.text + "\n" for doc in lives)
    result = run("relations", "count", "--no-parse", "-f", "json", stdin=text)
    assert {"doğ", "vefat et"} <= {row["predicate"] for row in json.loads(result.stdout)}


def test_count_works_without_the_parser_and_says_so(jsonl, lives, monkeypatch):
    def missing():
        raise MissingExtraError("this needs the 'parse' extra")

    monkeypatch.setattr("turkner.cli.relations.discovering.load_parser", missing)
    result = call(count, jsonl(lives))
    assert "transfer ol" in result.stdout and "'parse' extra" in result.stderr
    with pytest.raises(MissingExtraError):
        call(count, jsonl(lives), "--paper")


def test_the_threshold_is_exclusive(jsonl, lives):
    result = call(count, jsonl(lives), "--no-parse", "--threshold", 7, "-f", "json")
    assert json.loads(result.stdout) == [] and "lower --threshold" in result.stderr


def test_a_report_keeps_text_as_text(jsonl, lives, tmp_path):
    docs = [replace(doc, text=doc.text[:-1] + " <script>\x1b.") for doc in lives]
    call(count, jsonl(docs), "--no-parse", "--report", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<svg" in page and "&lt;script&gt;" in page
    assert "<script" not in page and "\x1b" not in page


def test_clusters_are_named_in_their_csv_and_exported(jsonl, lives, tmp_path):
    source, table, export = jsonl(lives), tmp_path / "c.csv", tmp_path / "train.jsonl"
    result = call(cluster, source, "-k", 3, "-o", table, "--report", tmp_path / "c.html")
    assert "21 pairs in 3 clusters" in result.stdout
    with table.open(encoding="utf-8") as file:
        rows = list(csv.reader(file))
    next(row for row in rows if row[5] == "doğdu")[1] = "born_in"
    with table.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    call(cluster, source, "-k", 3, "--labels", table, "--export", export)
    related = [doc.text for doc in read_relations(export) if doc.relations]
    assert related == [doc.text for doc in lives[:7]]


def test_results_can_be_given_back_as_seeds(jsonl, news, tmp_path):
    seeds, found, page = tmp_path / "seeds.csv", tmp_path / "found.csv", tmp_path / "b.html"
    seeds.write_text("Ülke;Başkent\r\nFransa;Paris\r\nRusya;Moskova\r\nOz;Emerald\r\n", "utf-8-sig")
    result = call(bootstrap, jsonl(news), "--seeds", seeds, "-o", found, "--report", page)
    assert "Oz and Emerald" in result.stderr and "Bamako" in page.read_text("utf-8")
    result = call(bootstrap, jsonl(news), "--seeds", found, "--evaluate", "--report", page)
    assert "Leave-one-out over 5 seeds" in result.stdout and "window 5" in page.read_text("utf-8")


@pytest.mark.parametrize("layout", ["folder", "file"])
def test_articles_in_plain_text(biographies, tmp_path, layout):
    folder, seeds = tmp_path / "texts", tmp_path / "seeds.tsv"
    folder.mkdir()
    seeds.write_text("Ayla Tan\tBursa\nBerk Ulu\tKonya\nCem Oral\tAdana\n", "utf-8")
    for number, doc in enumerate(biographies):
        (folder / f"{number}.txt").write_text(doc.text.replace(". ", ".\n\n"), "utf-8")
    (tmp_path / "all.txt").write_text(
        "\n\n".join(d.text.replace(". ", ".\n") for d in biographies), "utf-8"
    )
    source = folder if layout == "folder" else tmp_path / "all.txt"
    result = call(bootstrap, source, "--articles", "--seeds", seeds, "-f", "json")
    pairs = {(row["first"], row["second"]) for row in json.loads(result.stdout)}
    assert ("Ferit Kaya", "Manisa") in pairs and all(place != "Paris" for _, place in pairs)


def test_an_output_never_replaces_the_seeds(jsonl, news, tmp_path):
    seeds = tmp_path / "seeds.csv"
    seeds.write_text("Fransa,Paris\n", "utf-8")
    with pytest.raises(OutputError, match="also an input"):
        call(bootstrap, jsonl(news), "--seeds", seeds, "-o", seeds)
