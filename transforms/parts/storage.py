"""Making files on S3 follow a pipeline's own `s3_` options, in the launcher and in its workers."""

import apache_beam as beam
import fsspec.config
from apache_beam.options.pipeline_options import S3Options


def follow_options(pipeline: beam.Pipeline) -> None:
    given = pipeline.options.view_as(S3Options)
    client = {
        "aws_access_key_id": given.s3_access_key_id,
        "aws_secret_access_key": given.s3_secret_access_key,
        "aws_session_token": given.s3_session_token,
        "endpoint_url": given.s3_endpoint_url,
        "region_name": given.s3_region_name,
        "verify": given.s3_verify,
        "use_ssl": False if given.s3_disable_ssl else None,
    }
    if named := {name: value for name, value in client.items() if value is not None}:
        fsspec.config.conf["s3"] = {"client_kwargs": named}


class UsesStorage(beam.DoFn):
    def __init__(self) -> None:
        self._s3 = fsspec.config.conf.get("s3")

    def setup(self) -> None:
        if self._s3:
            fsspec.config.conf["s3"] = self._s3
