"""What a run shuffles: bytes per dispatch, keys, and the hottest key's share, for each shuffle.

The arguments are those of `newsbeam run`, without --output.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from unittest.mock import patch

import apache_beam as beam
import pyarrow.dataset

from newsbeam.pipelines.cli import main as newsbeam
from newsbeam.transforms.parts.shuffle import GroupInParcels


def noting_parcels(log):
    """Notes the size of each (key, pickled values) that `GroupInParcels` hands to Beam's `GroupByKey`."""
    group = beam.GroupByKey

    def note(parcel, step):
        with log.open("a") as file:
            print(step, parcel[0], len(parcel[1]), sep="\t", file=file)
        return parcel

    @beam.ptransform_fn
    def note_and_group(parcels):
        step = parcels.producer.full_label.removesuffix("/Pack")
        return parcels | beam.Map(note, step).with_output_types(tuple[str, bytes]) | group()

    expand = GroupInParcels.expand

    def expand_with_notes(transform, keyed):
        with patch.object(beam, "GroupByKey", note_and_group):
            return expand(transform, keyed)

    return patch.object(GroupInParcels, "expand", expand_with_notes)


def main():
    with tempfile.TemporaryDirectory() as folder:
        store, log = Path(folder, "store"), Path(folder, "parcels")
        with noting_parcels(log):
            if status := newsbeam(["run", *sys.argv[1:], "--output", str(store), "--workers", "1"]):
                sys.exit(status)
        dispatches = pyarrow.dataset.dataset(store / "dispatches").count_rows()
        shuffles = defaultdict(Counter)
        for line in log.read_text().splitlines():
            step, key, size = line.split("\t")
            shuffles[step][key] += int(size)
    print(f"{'shuffle':50}{'bytes/dispatch':>15}{'keys':>7}  hottest")
    for step, sizes in shuffles.items():
        [(key, size)] = sizes.most_common(1)
        print(f"{step:50}{sizes.total() / dispatches:15,.0f}{len(sizes):7}  {size / sizes.total():.0%} {key}")
    print(f"{'all':50}{sum(sizes.total() for sizes in shuffles.values()) / dispatches:15,.0f}")


if __name__ == "__main__":
    main()
