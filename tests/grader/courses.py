"""A class of students who hand in what students do, laid out as each course site exports it."""

import io
import json
from zipfile import ZipFile, ZipInfo

from hearts_widget.grader.submissions.course_sites import GRADESCOPE_INDEX

LOWEST = "def bot(view):\n    return view.legal[0]\n"
HIGHEST = "def bot(view):\n    return view.legal[-1]\n"
DUCKER = """def bot(view):
    if not view.trick.cards:
        return min(view.legal)
    top = view.trick.winning[1]
    losers = [card for card in view.legal if card.suit != top.suit or card < top]
    return "QS" if "QS" in losers else max(losers, default=min(view.legal))
"""
WEIGHED = """import json
from utils import pick
with open("weights.json") as file:
    PLACE = json.load(file)["place"]
def bot(view):
    return pick(view, PLACE)
"""
UTILS = "def pick(view, place):\n    return view.legal[place]\n"


def notebook(*sources):
    cells = [{"cell_type": "markdown", "source": ["def bot(view): pass"]}]
    cells += [{"cell_type": "code", "source": each.splitlines(True)} for each in sources]
    return json.dumps({"nbformat": 4, "cells": cells})


def zipped(files):
    """Each file is a minute later than the one before."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for minute, (name, data) in enumerate(files.items()):
            archive.writestr(ZipInfo(name, (2030, 1, 1, minute // 60 % 24, minute % 60, 0)), data)
    return packed.getvalue()


SCRATCHY = notebook(
    "!pip install hearts-widget\nimport matplotlib.pyplot as plt\nfrom hearts_widget import *",
    LOWEST,
    "game = HeartsWidget(players=[bot] * 4)\ndisplay(game)",
    "print(undefined)",
    "%%time\n" + HIGHEST,
    "result = compare([bot, 'classic'], deals=5000)\nplt.plot(result.to_frame().points)",
)
# What each hands in, oldest first, and the plain bot that it plays like, or why it cannot play.
WORK = [
    ({"bot.py": LOWEST}, LOWEST),
    ({"hearts.ipynb": SCRATCHY}, HIGHEST),
    (
        {"main.ipynb": notebook(WEIGHED), "utils.py": UTILS, "weights.json": '{"place": -1}'},
        HIGHEST,
    ),
    (
        {
            "work.zip": zipped(
                {
                    "hw/bot.py": WEIGHED,
                    "hw/utils.py": UTILS,
                    "hw/weights.json": '{"place": 0}',
                    "hw/.ipynb_checkpoints/bot-checkpoint.py": HIGHEST,
                    "__MACOSX/hw/._bot.py": b"\0\5",
                }
            )
        },
        LOWEST,
    ),
    ({"v9.ipynb": notebook(LOWEST), "final.ipynb": notebook(DUCKER)}, DUCKER),
    ({"report.pdf": b"%PDF"}, "No .py file or notebook was handed in, only report.pdf."),
    ({"work.zip": b"not a zip"}, "Cannot read work.zip: File is not a zip file."),
    ({"bot.ipynb": notebook("def bot(view):\n    return view.hand[0]")}, "It gave no legal move."),
]


def names(count):
    return [f"student-{number:02}" for number in range(1, count + 1)]


def canvas(works):
    """Student n has the ID 1000 + n. The second is late, and has uploaded before."""
    files = {}
    for number, work in enumerate(works, 1):
        for name, data in work.items():
            again = name.replace(".", "-1.") if number in (2, 3) else name
            late = "LATE_" * (number == 2)
            files[f"student{number:02}_{late}{1000 + number}_{50000 + len(files)}_{again}"] = data
    return dict(reversed(files.items()))


def moodle(works):
    return {
        f"student-{number:02}_{1000 + number}_assignsubmission_file/{name}": data
        for number, work in enumerate(works, 1)
        for name, data in work.items()
    }


def gradescope(works):
    files, index = {}, "---\n"
    for number, work in enumerate(works, 1):
        folder = f"submission_{90000 + number}"
        files |= {f"assignment_7_export/{folder}/{name}": data for name, data in work.items()}
        index += (
            f"{folder}:\n  :submitters:\n  - :name: student-{number:02}\n"
            f"    :sid: '{1000 + number}'\n    :email: student-{number:02}@example.edu\n"
            "  :created_at: 2030-01-01 10:00:00.000000000 Z\n  :score: 0.0\n"
        )
    return files | {f"assignment_7_export/{GRADESCOPE_INDEX}": index}


def nbgrader(works):
    return {
        f"submitted/{1000 + number}/hearts/{name}": data
        for number, work in enumerate(works, 1)
        for name, data in (work | {"timestamp.txt": "2030-01-01 10:00:00.000000 UTC"}).items()
    }


def plain(works):
    return {
        f"{student}/{name}": data
        for student, work in zip(names(len(works)), works, strict=True)
        for name, data in work.items()
    }


def canvas_roster(count):
    lines = [
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (11),Hearts (1234),Current Score",
        "    Points Possible,,,,,20.00,10.00,(read only)",
        *(f'"{n:02}, Student",{1000 + n},00{n},s{n},A,17.50,,87.50' for n in range(1, count + 1)),
    ]
    return "\r\n".join(lines) + "\r\n"


def moodle_roster(count):
    lines = [
        'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)"',
        *(f'"Participant {1000 + n}",student-{n:02},Done,,100.00,-' for n in range(1, count + 1)),
    ]
    return "\ufeff" + "\n".join(lines) + "\n"
