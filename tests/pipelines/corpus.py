"""A made-up corpus in the form that `evaluate` and the fitting command read."""

import json

from tests.news import made_up_records


def write_corpus(path, topics=3, seed=0):
    records = made_up_records(seed, stories=topics)
    with path.open("w") as lines:
        for name in sorted({record["topic"] for record in records}):
            documents = [record for record in records if record["topic"] == name]
            references = [document["text"].replace("\n\n", " ") for document in documents[:2]]
            topic = {
                "topic": name,
                "language": "en",
                "budget_words": 50,
                "documents": documents,
                "references": references,
                "headlines": [documents[0]["id"]],
            }
            print(json.dumps(topic), file=lines)
    return path
