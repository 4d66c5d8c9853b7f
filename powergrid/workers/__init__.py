"""The one way to run work in another process. No process started here outlives the program.

    worker = Worker(count_cities)      # any function that can be pickled
    job = worker.start("germany")      # returns at once
    job.done(), job.progress           # ask every frame
    job.result(), job.cancel()
    worker.close()

In the worker the function may call `report(progress)` and `cancelled()`. A `Pool` spreads many
calls over the cores, and a `Child` is a program that is not ours.
"""

from powergrid.workers.deadline import Deadline
from powergrid.workers.pool import Pool, all_cores
from powergrid.workers.serving import Cancelled, cancelled, report
from powergrid.workers.worker import Job, Worker, WorkerFailed

__all__ = [
    "Cancelled",
    "Deadline",
    "Job",
    "Pool",
    "Worker",
    "WorkerFailed",
    "all_cores",
    "cancelled",
    "report",
]
