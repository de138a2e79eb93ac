# From the repository's root:
#   docker build -f deploy/Dockerfile -t newsbeam .
#   docker build -f deploy/Dockerfile -t newsbeam-worker --target worker .
ARG BEAM_VERSION=2.79.0

FROM apache/beam_python3.11_sdk:${BEAM_VERSION} AS beam

FROM python:3.11-slim AS installed
ARG BEAM_VERSION
ARG EXTRAS=s3,gcs,kafka
RUN --mount=target=/source,rw pip install --no-cache-dir "apache-beam==${BEAM_VERSION}" "/source[${EXTRAS}]"
RUN useradd --create-home --uid 10001 newsbeam && install -d -o newsbeam /data
WORKDIR /data
ARG USER_ID=10001
USER ${USER_ID}

FROM installed AS worker
COPY --from=beam /opt/apache/beam /opt/apache/beam
# Everything is installed already, so Beam need not make an environment for each job.
ENV RUN_PYTHON_SDK_IN_DEFAULT_ENVIRONMENT=1
ENTRYPOINT ["/opt/apache/beam/boot"]

FROM installed AS command
ENTRYPOINT ["newsbeam"]
