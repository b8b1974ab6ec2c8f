"""Worksheets in a real browser: an interactive one is solved, and printed ones are cut into pages."""
import base64
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parent.parent
TAB, BACKSPACE = "\ue004", "\ue003"
PHONE, LAPTOP = (360, 740), (1280, 800)
PAPERS = {"A4": (21.0, 29.7), "Letter": (21.59, 27.94)}
SHEET = """SEND + MORE = MONEY; D = 7 # message: My door! <ROSE> # points: 5
TWO + TWO = FOUR
   ??7
x   3?
------
  3?5?
 ?2?1
------
 ??2?3

N in 1..99; N * N = ABA; N < 20
CROSS + ROADS = DANGER
"""
TALL = "+".join("SO MANY MORE MEN SEEM TO SAY THAT THEY MAY SOON TRY TO STAY AT HOME SO AS TO SEE OR HEAR THE SAME "
                "ONE MAN TRY TO MEET THE TEAM ON THE MOON AS HE HAS AT THE OTHER TEN".split()) + "=TESTS\n"


def crypta(*arguments, text=""):
    return subprocess.run(["crypta", *arguments], input=text, capture_output=True, encoding="utf-8", check=False).stdout


class Browser:
    """As much of WebDriver as the tests need."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, encoding="utf-8")
        port = next(match[1] for line in self.driver.stdout if (match := re.search(r"successfully on port (\d+)", line)))
        self.address = f"http://127.0.0.1:{port}/session"
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", f"--user-data-dir={folder}/profile"]
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        wanted = {"goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
                  "goog:loggingPrefs": {"browser": "ALL", "performance": "ALL"}}
        self.address += "/" + self.post("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def call(self, method, path, body=None):
        request = urllib.request.Request(self.address + path, body, method=method)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as refusal:
            raise AssertionError(json.load(refusal)["value"]["message"]) from None

    def post(self, path, **fields):
        return self.call("POST", path, json.dumps(fields).encode())

    def close(self):
        self.call("DELETE", "")
        self.driver.terminate()
        self.driver.communicate()

    def open(self, name, html, size=LAPTOP):
        (self.folder / name).write_text(html, encoding="utf-8")
        self.post("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride",
                  params={"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size == PHONE})
        self.post("/url", url="about:blank")
        self.requests()
        self.post("/url", url=(self.folder / name).as_uri())

    def requests(self):
        events = [json.loads(entry["message"])["message"] for entry in self.post("/se/log", type="performance")]
        return {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}

    def run(self, script, *arguments):
        return self.post("/execute/sync", script=script, args=arguments)

    def each(self, selector, expression="element.textContent"):
        return self.run(f"return [...document.querySelectorAll(arguments[0])].map(element => {expression})", selector)

    def press(self, selector, pointer):
        element = self.post("/element", using="css selector", value=selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        moves = [{"type": "pointerMove", "origin": element, "x": 0, "y": 0}, {"type": "pointerDown", "button": 0},
                 {"type": "pointerUp", "button": 0}]
        self.post("/actions", actions=[{"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}, "actions": moves}])

    def type(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.post("/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def pages(self, paper):
        pdf = self.post("/print", page=dict(zip(("width", "height"), PAPERS[paper])), shrinkToFit=False)
        text = subprocess.run(["pdftotext", "-layout", "-", "-"], input=base64.b64decode(pdf), capture_output=True, check=True)
        return text.stdout.decode().split("\f")[:-1]


def setUpModule():
    global browser
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    browser = Browser(folder.name)
    unittest.addModuleCleanup(browser.close)


class Interactive(unittest.TestCase):
    def start(self, size, html):
        self.pointer, self.number = "touch" if size == PHONE else "mouse", 1
        self.name = f"{self.id()}.html"
        browser.open(self.name, html, size)

    def tearDown(self):
        self.assertEqual(browser.post("/se/log", type="browser"), [])
        self.assertEqual(browser.requests() - {"data:,"}, {(browser.folder / self.name).as_uri()})

    def within(self, selector):
        return f"section:nth-of-type({self.number}) {selector}"

    def press(self, selector):
        browser.press(self.within(selector), self.pointer)

    def fill(self, **digits):
        for letter, digit in digits.items():
            self.press(f"input[aria-label='{letter}']")
            browser.type(str(digit))

    def values(self, letter):
        return browser.each(self.within(f"input[aria-label='{letter}']"), "element.value")

    def status(self):
        return browser.each(self.within(".status"))[0]

    def hint(self):
        self.press(".hint")
        return browser.each(self.within(".hints li"))[-1]

    def take_wrong_turns(self):
        self.fill(E=4)
        self.assertEqual(self.values("E"), ["4"] * 3)
        self.fill(N=4)
        self.assertEqual(self.status(), "E and N have the same digit.")
        self.assertEqual(len(browser.each(self.within(".repeated"))), 5)
        self.fill(N="x6", Y=3)
        self.assertEqual((self.values("N"), self.status()), (["6", "6"], "The units column cannot be right."))
        self.assertEqual(browser.each(self.within(".broken b")), ["D", "E", "Y"])
        self.assertEqual([self.hint(), self.hint()], ["Something that you have filled in is wrong.", "Look again at E."])
        self.fill(E=5, Y=BACKSPACE, M=0)
        self.assertEqual((self.values("Y"), self.status()), ([""], "M cannot be 0."))

    def solve_a_sheet(self, size):
        self.start(size, crypta("worksheet", "--interactive", "--title", f"<b>{size}", text=SHEET))
        self.assertEqual(browser.run("return document.documentElement.scrollWidth <= arguments[0]", size[0]), True)
        self.assertNotIn("9567", browser.run("return document.body.innerText"))
        self.take_wrong_turns()
        self.fill(M=1)
        self.assertRegex(self.hint(), r"^Look at the thousands column")
        self.assertRegex(self.hint(), r"^Thousands: .* O = 0")
        self.press(".grid td")
        browser.post("/refresh")
        self.assertEqual((self.values("E"), len(browser.each(self.within(".crossed")))), (["5"] * 3, 1))
        self.assertRegex(browser.each(self.within(".hints li"))[-1], r"^Thousands: ")
        self.fill(O=0, S=9, R=8)
        self.assertEqual((self.status(), "".join(browser.each(self.within(".coded .box")))), ("", ""))
        self.fill(Y=2)
        self.assertEqual(self.status(), "Solved! The message is: My door! <ROSE>")
        self.assertEqual("".join(browser.each(self.within(".coded .box"))), "MYDOORROSE")
        self.press(".clear")
        self.assertEqual((self.values("E"), self.status(), browser.each(self.within(".hints li"))), ([""] * 3, "", []))

    def test_on_a_phone(self):
        self.solve_a_sheet(PHONE)

    def test_on_a_laptop(self):
        self.solve_a_sheet(LAPTOP)

    def test_other_puzzles_by_keyboard(self):
        self.start(LAPTOP, crypta("worksheet", "--interactive", text=SHEET))
        for self.number, keys in [(2, [*"938", "", "", "", "1", "", "7", "6"]), (3, [*"419731516", "6"]), (4, ["11", "", "", "1", "2"])]:
            self.press("input[data-unknown]")
            browser.type(TAB.join(keys[:-1]))
            self.assertEqual(self.status(), "")
            browser.type(TAB + keys[-1])
            self.assertEqual(self.status(), "Solved!", self.number)

    def test_hints_reach_every_letter(self):
        self.start(LAPTOP, crypta("worksheet", "--interactive", "CROSS+ROADS=DANGER"))
        browser.run("for (let i = 0; i < 200; i++) document.querySelector('.hint').click()")
        steps = [step["text"] for step in json.loads(crypta("explain", "--json", "CROSS+ROADS=DANGER"))["steps"]]
        self.assertEqual([text.removesuffix(" ✗") for text in browser.each(".hints .step")], steps)
        self.assertIn("What goes wrong if S = 2?", browser.each(".hints .nudge"))
        self.assertEqual(self.hint(), "There are no more hints.")

    def test_digits_past_nine(self):
        self.start(LAPTOP, crypta("worksheet", "--interactive", "--base", "16", "I+BB=ILL"))
        self.fill(I=1, B="gf", L=0)
        self.assertEqual((self.values("B"), self.status()), (["F", "F"], "Solved!"))


class Printed(unittest.TestCase):
    def test_pages(self):
        drawn = (ROOT / "examples/drawn.txt").read_text(encoding="utf-8")
        words = crypta("generate", "--theme", "animals", "-n", "10", "--difficulty", "1-3", "--clues", "2", "--seed", "1")
        for name, text, most_pages in [("words", words, 2), ("tall", TALL, 1), ("mixed", f"{SHEET}{drawn}\n{TALL}", 6)]:
            browser.open(f"{name}.html", crypta("worksheet", text=text))
            for paper in PAPERS:
                with self.subTest(name, paper=paper):
                    pages = browser.pages(paper)
                    key = [page.split()[:2] for page in pages].index(["Answer", "key"])
                    self.assertIn(key, range(1, most_pages + 1))
                    self.assertRegex(pages[0], r"(?m)^ *1\. ")
                    for page in pages:
                        self.assertNotRegex(page.strip().splitlines()[-1], r"^ *\d+\.( |$)")


if __name__ == "__main__":
    if not all(map(shutil.which, ["chromium", "chromedriver", "pdftotext"])):
        print("skipped: chromium, chromedriver or pdftotext is missing")
        sys.exit(77)
    unittest.main()
