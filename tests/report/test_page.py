import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from clustermark.report.outputs import Outputs
from clustermark.report.page import render_report
from clustermark.report.page_charts import left_out
from made_up_records import curve, made_up_records
from support import ROOT, edit, project_catalogue, write, write_text_set

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
ODD_TITLE = "<img src=x onerror=alert(1)> $a$"
PROFILES = """
cpu: &cpu {seeds: [0, 1], datasets: [topics, tweet], methods: [bow, tfidf, sccl, tcl, own]}
paper: {seeds: [0], datasets: [tweet], methods: [tfidf], studies: {script: {datasets: [tweet]}}}
demo: *cpu
gpu: *cpu
"""
PUBLISHED = """method,dataset,metric,value,reported_in,evidence
TF-IDF,topics,acc,57,P,primary
TF-IDF,tweet,acc,58,P,primary
SCCL,topics,acc,88.7,P,primary
SCCL,tweet,acc,78.2,P,primary
"""
STAND_IN = """
from dataclasses import dataclass
from clustermark.methods import bow
from clustermark.methods.bow import fit

@dataclass(frozen=True)
class Settings(bow.Settings):
    steps: int = 200
"""
needs_browser = pytest.mark.skipif(not BROWSER, reason="needs Chromium")


@contextmanager
def opened(file, width):
    """The page must fetch nothing and raise nothing."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=["--disable-background-networking"])
        page = browser.new_context(offline=True, viewport={"width": width, "height": 700}).new_page()
        requests, faults = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address := Path(file).resolve().as_uri())
        yield page
        browser.close()
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert not faults


def part(page, title):
    return page.locator("article", has=page.get_by_role("heading", name=title)).last


def lines(table):
    return [line.split("\t") for line in table.locator("tbody tr").all_inner_texts()]


def is_uncovered(element):
    return element.evaluate("""element => {
        const box = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
    }""")


def check_navigation(page):
    """Every heading has a link, which brings it into view."""
    links = page.locator("nav a").evaluate_all("links => links.map(link => link.hash.slice(1))")
    assert sorted(links) == sorted(page.locator("h2, h3").evaluate_all("all => all.map(heading => heading.id)"))
    for link in page.locator("body > nav a").all():
        assert is_uncovered(link)
        link.click()
        assert is_uncovered(page.locator(link.get_attribute("href")))
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0


@pytest.fixture
def report(workspace, cli, tmp_path):
    """Counting words stands in for SCCL, and for a method of our own. TCL is never run."""
    write_text_set(Path(), tmp_path / "mirror", "tweet")
    write("profiles.yaml", PROFILES)
    write("reference/published.csv", PUBLISHED)
    shutil.copy(ROOT / "reference/claims.yaml", "reference")
    write("methods/bow.yaml", f"title: '{ODD_TITLE}'\norder: 1\n")
    write("methods/own.yaml", "title: Own\nextends: bow\ncite: clustermark\ndisclosures: {all: {guided: made here}}")
    write("methods/sccl.py", STAND_IN)
    write("methods/sccl.yaml", "title: SCCL\norder: 50\npublished_as: SCCL\nas_published: {all: {steps: 3000}}")
    row = "{method: sccl, variant: 1000-steps, set: {steps: 1000}}"
    write("studies.yaml", f"script: {{title: Script, inputs: text, rows: [{row}]}}")
    made_up_records(cli, "cpu", "bow", "topics", [51, 53])
    made_up_records(cli, "cpu", "tfidf", "topics", [60, 62])
    made_up_records(cli, "cpu", "sccl", "topics", [70], curves=curve(at0=60, at200=70))
    made_up_records(cli, "cpu", "own", "topics", [90, 90])
    made_up_records(cli, "paper", "tfidf", "tweet", [59])
    made_up_records(cli, "paper", "sccl.1000-steps", "tweet", [75.5], curves=curve(at300=80.1, at1000=75.5))
    edit("methods/own.yaml", "title:", "settings: {all: {features: 9}}\ntitle:")
    cli.ok("report")
    return "report.html"


@needs_browser
def test_the_page_opens_on_the_verdicts_and_marks_what_is_stale_missing_or_left_out(report):
    with opened(report, 1400) as page:
        assert page.locator("h2").first.inner_text() == "Do the papers reproduce?"
        expect(page.locator(".answer")).to_be_in_viewport(ratio=1)
        expect(page.locator(".answer")).to_contain_text("−2.7 points from the published ACC on 1 of 2 sets")
        assert [line[1] for line in lines(page.locator(".verdicts").first)][:2] == ["Reproduces on average", "Not run"]
        assert lines(page.locator("#trials")) == [["tweet", "75.5", "80.1 at 300", "[78.2]", "−2.7"]]
        for words in ("Ours is one seed of 1,000 steps", "chosen with labels", "not the state of the art"):
            expect(page.locator("#trials")).to_contain_text(words)

        table = page.locator("table.scores").first
        scores = part(page, re.compile("^Short-text clustering$"))
        assert [[line[0], line[1], line[3]] for line in lines(table)] == [
            [ODD_TITLE, "52.0 ± 1.4", "—"],
            ["TF-IDF", "61.0 ± 1.4", "—"],
            ["published", "[57.0]", ""],
            ["ours − published", "+4.0", ""],
            ["SCCL", "70.0‡", "—"],
            ["TCL*", "—", "—"],
            ["Own*", "90.0 ± 0.0†", "—"],
        ]
        assert "88.7" not in " ".join(page.locator("section").all_inner_texts())
        for words in ("† is stale", "‡ lacks some", "— is missing", "left out for SCCL", "not the state of the art"):
            expect(scores.get_by_text(words)).to_be_visible()
        for where in (scores, page.locator("article").first, part(page, "Every seed")):
            expect(where.locator(".caveat").first).to_contain_text("Own is clustermark's own: made here")
        assert lines(page.locator("article").first)[0][0] == "Own*†"

        titles = table.locator("tbody > :first-child th")
        table.get_by_role("button", name="ACC").first.click()
        assert [line[0] for line in lines(table)][:4] == ["Own*", "SCCL", "TF-IDF", "published"]
        table.get_by_role("button", name="ACC").first.click()
        assert titles.all_inner_texts() == [ODD_TITLE, "TF-IDF", "SCCL", "Own*", "TCL*"]  # No score stays last.

        drawn = page.evaluate("[...document.images].filter(image => image.naturalWidth).map(image => image.alt)")
        assert drawn[0] == "Critical differences"
        assert drawn[1:] == ["Published against reproduced", "Every seed", "During training", "Accuracy against cost"]
        expect(part(page, "Every seed")).to_contain_text("† Stale: Own on topics.")
        expect(part(page, "Every seed")).to_contain_text("TCL (on every set)")
        expect(part(page, "During training")).to_contain_text("SCCL (on tweet)")
        expect(part(page, "Accuracy against cost")).to_contain_text("TCL and Own (on every set)")
        totals = {line[0]: line[1] for line in lines(part(page, "clustering, on topics"))}
        assert (float(totals["TF-IDF"]) >= 0, totals["TCL"], totals["Own"]) == (True, "—", "—")

        terms = set(page.locator("section dt").all_inner_texts())
        assert terms >= {"ACC", "NMI", "ARI", "AMI", *"*§¶°†‡—", "SCCL", "TCL", "Own", "topics"}
        entry = page.locator("details", has_text="own on topics")
        expect(entry.locator("summary")).to_contain_text("stale")
        entry.locator("summary").click()
        assert "features: 1500" in entry.inner_text()
        expect(page.locator("summary", has_text="tcl on topics")).to_contain_text("missing")
        check_navigation(page)

        page.set_viewport_size({"width": 400, "height": 260})
        check_navigation(page)
        trial = page.locator("#trials .scrolls")
        assert trial.evaluate("box => box.scrollWidth - box.clientWidth") == 0
        assert min(scrolled_to_its_end(table)) > 0


def scrolled_to_its_end(table):
    """How far its box has moved. The last row's name and the last column's headings must still be in view."""
    moved = table.evaluate("""({parentElement: box}) => {
        box.scrollIntoView();
        box.scrollTo(box.scrollWidth, box.scrollHeight);
        return [box.scrollLeft, box.scrollTop];
    }""")
    for kept in ("th[scope=row]", "th[scope=col]", "th[scope=colgroup] span"):
        assert is_uncovered(table.locator(kept).last), kept
    return moved


def test_methods_that_lack_the_same_sets_are_named_together():
    cells = [(method, dataset) for method in "ABCD" for dataset in "xy"]
    absent = [("A", "x"), ("A", "y"), ("B", "y"), ("D", "y")]
    assert left_out("as slow", absent, cells) == ["Left out, as slow: A (on every set). B and D (on y)."]
    assert left_out("as slow", [], cells) == []


@needs_browser
@pytest.mark.slow
def test_the_page_of_the_committed_records_fits_a_desktop_and_a_phone(tmp_path):
    (tmp_path / "report.html").write_text(render_report(Outputs.load(project_catalogue(), "cpu")), "utf-8")
    with opened(tmp_path / "report.html", 1400) as page:
        excess = "[...document.querySelectorAll('html, .scrolls')].map(box => box.scrollWidth - box.clientWidth)"
        assert set(page.evaluate(excess)) == {0}
        above_quotes = "rows => rows.map(row => row.parentElement.rows[0].cells[0].textContent)"
        assert set(page.locator("tr.quoted").evaluate_all(above_quotes)) == {"TF-IDF"}
        expect(page.locator("article .caveat").first).to_contain_text("Weave is clustermark's own")
        check_navigation(page)
        page.set_viewport_size({"width": 400, "height": 700})
        check_navigation(page)
        for table in page.locator("table.scores").all():
            scrolled_to_its_end(table)
