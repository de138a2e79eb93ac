"""S3, by the client of Beam's S3 file system, and so with a pipeline's own AWS options.

The file system's methods won't do for a store. Each builds a new client, retries a dead server for minutes and takes
a missing bucket for an empty one; a read can mix two versions of a file; an interrupted upload is still completed.
"""

import io
from functools import lru_cache
from typing import IO, Any

from apache_beam.io.aws import s3io

from .any_files import RemoteFiles, file_system
from .faults import absent, explained, missing_extra
from .ranges import PIECE_BYTES, in_pieces


class S3Files(RemoteFiles):
    @explained
    def exists(self, path: str) -> bool:
        client, names = _locate(path)
        try:
            client.head_object(**names)
        except client.exceptions.ClientError as error:
            if error.response["Error"]["Code"] == "404":
                return False
            raise
        return True

    @explained
    def open(self, path: str) -> IO[bytes]:
        client, names = _locate(path)
        try:
            found = client.get_object(**names)
        except client.exceptions.NoSuchKey:
            raise absent(path) from None
        if found["ContentLength"] <= PIECE_BYTES:
            return io.BytesIO(found["Body"].read())
        found["Body"].close()

        def fetch(start: int, end: int) -> bytes:
            piece = client.get_object(**names, Range=f"bytes={start}-{end - 1}", IfMatch=found["ETag"])
            return bytes(piece["Body"].read())

        return in_pieces(path, found["ContentLength"], fetch)

    @explained
    def write(self, path: str, data: bytes, content_type: str) -> None:
        client, names = _locate(path)
        client.put_object(**names, Body=data, ContentType=content_type)

    @explained
    def delete(self, path: str) -> None:
        client, names = _locate(path)
        client.delete_object(**names)

    @explained
    def _sizes(self, prefix: str) -> dict[str, int]:
        client, names = _locate(prefix)
        pages = client.get_paginator("list_objects_v2").paginate(Bucket=names["Bucket"], Prefix=names["Key"])
        found = (file for page in pages for file in page.get("Contents", ()))
        return {f"s3://{names['Bucket']}/{file['Key']}": file["Size"] for file in found}


def _locate(path: str) -> tuple[Any, dict[str, str]]:
    if not s3io.BOTO3_INSTALLED:
        raise missing_extra(path, "s3")
    bucket, _, key = path.removeprefix("s3://").partition("/")
    return _client(file_system(path)._options), {"Bucket": bucket, "Key": key}


@lru_cache(maxsize=1)
def _client(pipeline_options: Any) -> Any:
    return s3io.S3IO(options=pipeline_options or {}).client.client
