"""Adds each day's dispatches from files to a newsbeam store. For Airflow 3.

Variables: `newsbeam_command` (the executable, in an environment of its own), `newsbeam_input` (a file, folder or
glob, in which %Y, %m and %d stand for the day) and `newsbeam_store`.
"""

from datetime import UTC, datetime

from airflow.providers.standard.operators.bash import BashOperator
from airflow.sdk import DAG
from airflow.timetables.interval import CronDataIntervalTimetable

with DAG(
    "newsbeam",
    doc_md=__doc__,
    # A plain cron text would give each run an empty data interval.
    schedule=CronDataIntervalTimetable("0 0 * * *", timezone="UTC"),
    start_date=datetime(1970, 1, 1, tzinfo=UTC),
    catchup=False,
    max_active_runs=1,
):
    BashOperator(
        task_id="run",
        # No --since or --until: a day's files also hold late and undated dispatches, which no other run would see.
        # Values come through the environment, where the shell can't take them for code.
        bash_command='"$COMMAND" run "$INPUT" --output "$STORE" --wait-for-lock',
        env={
            "COMMAND": "{{ var.value.newsbeam_command }}",
            "INPUT": "{{ data_interval_start.strftime(var.value.newsbeam_input) }}",
            "STORE": "{{ var.value.newsbeam_store }}",
        },
        append_env=True,
        max_active_tis_per_dag=1,  # a backfill has a limit of its own in place of max_active_runs
    )
