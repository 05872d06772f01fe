"""How well `tripodcheck review` agrees with the model-labelled papers, and what it costs.

Run: python benchmarks/manuscripts.py [FOLDER]
"""

import sys
from collections import Counter
from pathlib import Path

import yaml

from tripodcheck_manuscript.review import Review

HELD_OUT = ("meng-2021-tuberculosis", "ren-2022-sepsis-nomogram")
"""Papers whose text and labels were not read while the checklist's rules were written."""
VERDICTS = {"reported": "passed", "absent": "missing", "not_applicable": "not_applicable"}


def share(hits):
    return f"{sum(hits)}/{len(hits)} ({sum(hits) / max(1, len(hits)):.0%})"


def agreement(labels, verdicts, names):
    """Lists of hits, over the labels not marked unsure."""
    commonest = {
        item: Counter(paper[item]["label"] for paper in labels.values()).most_common(1)[0][0]
        for item in labels[names[0]]
    }
    sure = [
        (item, label["label"], verdicts[name][item])
        for name in names
        for item, label in labels[name].items()
        if not label.get("unsure")
    ]
    return {
        "reported items that pass": [verdict == "passed" for _, label, verdict in sure if label == "reported"],
        "absent items that do not pass": [verdict != "passed" for _, label, verdict in sure if label == "absent"],
        "uncommon labels matched": [
            verdict == VERDICTS[label] for item, label, verdict in sure if label != commonest[item]
        ],
        "all labels matched": [verdict == VERDICTS[label] for _, label, verdict in sure],
        "all, with the unsure": [
            verdicts[name][item] == VERDICTS[label["label"]] for name in names for item, label in labels[name].items()
        ],
    }


def main(folder):
    papers = {path.parent.name: Review.of([path]) for path in sorted(folder.glob("*/manuscript.*"))}
    labels = {name: yaml.safe_load((folder / name / "labels.yaml").read_text("utf-8"))["items"] for name in papers}
    verdicts = {name: {each.item: each.verdict for each in review.answers} for name, review in papers.items()}
    groups = {"Tuned": [name for name in papers if name not in HELD_OUT], "Held out": HELD_OUT, "All": list(papers)}
    for title, names in groups.items():
        print(f"{title}: {len(names)} papers")
        for measure, hits in agreement(labels, verdicts, names).items():
            print(f"  {measure:32}{share(hits)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[2] / "shared" / "manuscripts")
