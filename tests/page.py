"""report.html in headless Chromium. `make test-page` runs this, since a browser is a large install."""

import html
import json
import os
import re

import pytest

from support import BUILD, ROOT, brackets, draw, run

HOSTILE = "</script><img src=x onerror=alert(1)>"

# A frame gives the page a phone's width, which is below the smallest window that Chromium allows.
DRIVER = """<iframe width="%d" height="800" style="border: 0" src="report.html"></iframe><pre id="seen"></pre>
<script>
const frame = document.querySelector("iframe");
frame.onload = async () => {
  const page = frame.contentDocument, seen = {steps: []};
  const texts = selector => [...page.querySelectorAll(selector)].map(each => each.textContent);
  const look = () => seen.steps.push({stack: texts(".side:first-child .stack li"),
    heap: texts(".side:last-child .heap li"), line: texts(".side:first-child .source .current"),
    ending: texts(".side:last-child .heap .ending"), said: texts(".side:first-child .said")[0]});
  const press = (key, target = page.body) => target.dispatchEvent(
    new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}));
  seen.keyWasTakenOffScreen = !press("ArrowRight");
  page.getElementById("stepper").scrollIntoView();
  look();
  page.getElementById("forward").click(); look();
  press("ArrowRight"); look();
  press("ArrowLeft"); page.getElementById("back").click(); press("ArrowLeft"); look();
  const [strategy, build] = page.querySelectorAll("select");
  const choose = (list, value) => {
    list.value = value;
    list.dispatchEvent(new Event("change", {bubbles: true}));
  };
  seen.listTookTheKey = press("ArrowRight", strategy);
  press("ArrowRight", strategy);
  choose(build, "gcc-O2");
  choose(strategy, "musttail");
  seen.musttail = {builds: [...build.options].map(option => option.value), chosen: build.value};
  choose(strategy, "accumulator"); look();
  strategy.value = "trampoline";  // as a browser does on the way back to a page: with no event
  frame.contentWindow.dispatchEvent(new Event("pageshow"));
  await new Promise(resolve => setTimeout(resolve, 50));
  look();
  press("ArrowRight"); press("ArrowRight"); look();
  seen.smallestFont = Math.min(...[...page.querySelectorAll("#stepper *, .listing span, .note, pre")].map(
    each => parseFloat(frame.contentWindow.getComputedStyle(each).fontSize)));
  for (let i = 0; i < 20; i++) press("ArrowRight");
  look();
  page.getElementById("restart").click(); look();
  const ruler = document.createElement("canvas").getContext("2d");
  seen.cutOff = [...page.querySelectorAll("option")].filter(option => {
    ruler.font = frame.contentWindow.getComputedStyle(option.parentNode).font;
    return ruler.measureText(option.text).width + 20 > option.parentNode.clientWidth;
  }).map(option => option.text);
  const targets = links => [...page.querySelectorAll(links)].map(link => page.getElementById(link.hash.slice(1)));
  seen.contents = targets("nav a").map(target => target.textContent).sort();
  seen.headings = texts("h2, h3").sort();
  seen.firstSource = targets("th a")[0].textContent;
  seen.deadLinks = targets("a").filter(target => !target).length;
  page.querySelector("th a").click();
  await new Promise(resolve => setTimeout(resolve, 50));
  seen.sourceIsOpen = targets("th a")[0].closest("details").open;
  page.querySelectorAll("details").forEach(each => each.open = true);
  seen.scrolling = [...page.querySelectorAll("*")].filter(
    each => each.clientWidth && each.scrollWidth > each.clientWidth + 1 && !each.closest("select, svg")
  ).map(each => each.tagName + " " + each.textContent.slice(0, 40));
  // The smallest text in a figure is 9.5 points, and a piece's viewBox is in inches.
  const pieces = [...page.querySelectorAll(".columns svg")];
  seen.smallestText = Math.min(...pieces.map(piece => 9.5 / 72 * piece.clientWidth / piece.viewBox.baseVal.width));
  seen.broken = pieces.filter(piece => !page.querySelector(piece.firstChild.href.baseVal)).length;
  seen.figures = [...page.querySelectorAll("image")].map(image => image.id);
  document.getElementById("seen").textContent = JSON.stringify(seen);
};
</script>"""


@pytest.fixture(scope="module", params=[380, 768, 1200])
def browsed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    document = json.loads((ROOT / "results/reference/results.json").read_text())
    for record in document["results"]:
        if record["measure"] == "trace":
            record["lines"][1]["text"] += HOSTILE
    (folder / "results.json").write_text(json.dumps(document))
    draw(folder)
    return browse(folder, DRIVER % request.param)


def browse(folder, driver):
    """Returns what the driver saw in the folder's report, and the browser's log."""
    (folder / "driver.html").write_text(driver)
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []  # its sandbox cannot start then
    done = run("chromium", "--headless", *as_root, "--disable-gpu", "--disable-background-networking",
               "--allow-file-access-from-files", "--enable-logging=stderr", f"--user-data-dir={folder}/profile",
               "--virtual-time-budget=5000", "--dump-dom", folder / "driver.html")
    return json.loads(html.unescape(re.search(r'<pre id="seen">(.*?)</pre>', done.stdout, re.S)[1])), done.stderr


def test_the_stepper_goes_forward_and_back_and_shows_text_as_text(browsed):
    first, second, third, back, jumping = browsed[0]["steps"][:5]
    assert first["stack"] == ["sum(4)"] and third["stack"] == ["sum(4)", "sum(3)" + HOSTILE, "sum(2)"]
    assert [len(step["heap"]) for step in (first, second, third)] == [1, 2, 3]
    assert second["line"][0].strip() == "sum(result, n - 1);" and back == first
    assert len(jumping["stack"]) == 1 and "7" in jumping["stack"][0]


def test_the_arrow_keys_are_left_alone_while_the_stepper_is_off_the_screen(browsed):
    assert not browsed[0]["keyWasTakenOffScreen"]


def test_a_change_on_one_side_leaves_the_other_where_it_was(browsed):
    steps = browsed[0]["steps"]
    assert len(steps[4]["heap"]) == 3 and steps[4]["heap"] == steps[2]["heap"]


def test_a_strategy_offers_the_builds_that_can_compile_it(browsed):
    assert browsed[0]["musttail"] == {"builds": ["clang-O0", "clang-O2"], "chosen": "clang-O2"}


def test_the_lists_agree_with_the_panes_and_show_their_whole_text(browsed):
    restored, popping, finished, restarted = browsed[0]["steps"][5:]
    assert not browsed[0]["listTookTheKey"] and browsed[0]["cutOff"] == []
    assert restored["said"].startswith("bounce to sum(") and "7" in restored["said"]
    assert (restored["ending"], popping["ending"]) == ([], ["sum(1)"])
    assert finished["said"] == "done: sum(4) = 10" and restarted["heap"] == ["sum(4)"]


def test_the_contents_have_every_section_and_a_name_leads_to_its_source(browsed):
    seen = browsed[0]
    assert seen["contents"] == seen["headings"] and seen["deadLinks"] == 0
    assert "static void sum" in seen["firstSource"] and seen["sourceIsOpen"]


def test_the_overview_comes_first_and_every_figure_can_be_read(browsed):
    seen = browsed[0]
    assert seen["figures"][0] == "figure-overview" and len(seen["figures"]) > 36
    assert seen["smallestText"] >= 10 and seen["smallestFont"] >= 12


def test_nothing_scrolls_sideways_and_nothing_is_broken(browsed):
    seen, log = browsed
    assert seen["scrolling"] == [] and seen["broken"] == 0 and "CONSOLE" not in log


# It selects each command as a click would, and looks for a number whose digits are on two lines.
OWN_CODE_DRIVER = """<iframe width="%d" height="800" style="border: 0" src="report.html"></iframe><pre id="seen"></pre>
<script>
const frame = document.querySelector("iframe");
frame.onload = () => {
  const page = frame.contentDocument, seen = {brokenNumbers: []};
  seen.commands = [...page.querySelectorAll(".repeat code")].map(code => {
    page.getSelection().selectAllChildren(code);
    return page.getSelection().toString();
  });
  const texts = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT), range = page.createRange();
  while (texts.nextNode()) {
    if (texts.currentNode.parentNode.closest("code")) continue;
    for (const number of texts.currentNode.data.matchAll(/\\d[\\d,.]*\\d/g)) {
      range.setStart(texts.currentNode, number.index);
      range.setEnd(texts.currentNode, number.index + number[0].length);
      if (range.getClientRects().length > 1) seen.brokenNumbers.push(number[0]);
    }
  }
  seen.tooWide = page.documentElement.scrollWidth > page.documentElement.clientWidth;
  document.getElementById("seen").textContent = JSON.stringify(seen);
};
</script>"""


@pytest.mark.parametrize("width", [320, 700, 1100])
def test_a_command_that_is_copied_from_the_page_repeats_its_row(recbench, tmp_path, width):
    """The suffix and the arguments have all that HTML or a shell could spoil."""
    awkward = "two  spaces\n a line, 'quotes' <b> & $HOME 1 B\n"
    document = recbench.document("threshold --stack 128K,8M --prefix ( --open ( --middle 1 --close ) --suffix",
                                 f") {awkward}", "--", brackets(tmp_path), awkward)
    (tmp_path / "results.json").write_text(json.dumps(document))
    draw(tmp_path)
    seen, _ = browse(tmp_path, OWN_CODE_DRIVER % width)
    assert seen["commands"] == [record["repeat_command"] for record in document["results"]]
    assert seen["brokenNumbers"] == [] and not seen["tooWide"]
    command = seen["commands"][0].replace("recbench", "recbench --json", 1)
    again = json.loads(run("sh", "-c", command, env={"PATH": f"{BUILD}:{os.environ['PATH']}"}).stdout)
    assert again["context"]["functions"] == document["context"]["functions"]
    assert [record["verdict"] for record in again["results"]] == ["overflows"] * 2
