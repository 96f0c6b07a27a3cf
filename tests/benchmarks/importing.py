"""Time, memory and write lock of large imports into SQLite: `python tests/benchmarks/importing.py`."""

import csv
import json
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

import xlsxwriter

from agent.listings.importing import ImportOptions, apply_plan, plan_import
from agent.storage.database import Database
from data.generate import sample_listings

SIZES = (10_000, 100_000)


def office_rows(count, rise):
    """As an office would keep them: its own headings, units in the cells, no ids, and no two descriptions alike."""
    for number, flat in enumerate(islice(cycle(sample_listings()), count)):
        yield {
            "Title": flat.title,
            "City": flat.city,
            "Borough": flat.district,
            "Area": flat.neighbourhood,
            "Building": flat.compound,
            "Unit": f"#{number}",
            "Price": f"{flat.rent + number % 997 + rise:,.0f} {flat.currency}/month",
            "Layout": f"{flat.bedrooms:g} bed / {flat.bathrooms:g} bath",
            "Size": f"{flat.size_m2:g} m²",
            "Facing": "/".join(flat.orientation),
            "Floor": f"{flat.floor}/{flat.total_floors}",
            "Station": flat.station,
            "Amenities": "; ".join(flat.features),
            "Description": f"{flat.description * 3} Viewing {number}.",
            "Link": f"https://example.com/flats/{number:07}",
            "Owner phone": f"138{number:08}",
        }


def write_file(path, count, rise):
    rows = office_rows(count, rise)
    header = list(next(office_rows(1, 0)))
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path, {"constant_memory": True, "strings_to_urls": False}) as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, header)
            for index, row in enumerate(rows, 1):
                sheet.write_row(index, 0, row.values())
        return
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".json":
            json.dump({"flats": list(rows)}, file, ensure_ascii=False)
        else:
            writer = csv.DictWriter(file, header)
            writer.writeheader()
            writer.writerows(rows)


def measure(path, url):
    database = Database(url)
    start, used = time.perf_counter(), time.process_time()
    plan = plan_import(database, path, ImportOptions())
    planned = time.perf_counter()
    with database.write() as tx:
        apply_plan(tx, plan)
    end = time.perf_counter()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return end - start, time.process_time() - used, end - planned, peak, plan.report


def in_new_process(function, *arguments):
    """So that peak memory is that of one import."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def run(folder, suffix, rise):
    path = folder / f"flats{suffix}"
    seconds = []
    for count in SIZES:
        in_new_process(write_file, path, count, rise)
        total, cpu, locked, peak, report = in_new_process(measure, path, f"sqlite:///{folder}/{count}{suffix}.sqlite")
        seconds.append((total, cpu))
        print(
            f"{suffix:5} {path.stat().st_size / 2**20:3.0f} MB  {report.added:7,} added {report.changed:7,} changed  "
            f"{total:5.1f} s ({cpu:4.1f} s CPU)  write lock {locked:4.2f} s  peak {peak:3.0f} MB"
        )
    print(f"      time ratio {seconds[1][0] / seconds[0][0]:.1f} ({seconds[1][1] / seconds[0][1]:.1f} CPU)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for suffix, rise in ((".csv", 0), (".csv", 50), (".xlsx", 0), (".json", 0)):
            run(Path(scratch), suffix, rise)
