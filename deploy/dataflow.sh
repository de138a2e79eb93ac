#!/bin/sh
# One run on Dataflow. The arguments are those of `newsbeam run`; files must be where the workers can read them.
#   PROJECT=my-project REGION=europe-west1 BUCKET=gs://my-bucket IMAGE=... deploy/dataflow.sh 'gs://my-bucket/in/*'
set -eu

exec newsbeam run \
    --output "${BUCKET:?name the bucket as gs://NAME}/store" \
    --runner DataflowRunner \
    --project "${PROJECT:?name the Google Cloud project}" \
    --region "${REGION:?name the region}" \
    --temp_location "$BUCKET/temp" \
    --sdk_container_image "${IMAGE:?name the pushed worker image}" \
    --sdk_location container \
    "$@"
