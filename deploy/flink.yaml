# One run on a Flink cluster. FEEDS is a folder that holds feeds.opml; without it, the sample serves.
#   FEEDS=/path/to/folder docker compose -f deploy/flink.yaml run --rm run
# No port is published: whoever reaches Flink, the job server or a Beam worker can run code there.
name: newsbeam-flink

x-flink: &flink
  image: flink:1.20.3-java17
  environment:
    FLINK_PROPERTIES: |
      jobmanager.rpc.address: jobmanager
      taskmanager.numberOfTaskSlots: 2

x-build: &build
  context: ..
  dockerfile: deploy/Dockerfile
  args: {BEAM_VERSION: 2.77.0}

# The command and the workers must see the inputs and the store under the same paths.
x-volumes: &volumes
  - ${FEEDS:-../sample}:/feeds:ro
  - data:/data

services:
  jobmanager:
    <<: *flink
    command: [jobmanager]
    healthcheck:
      test: [CMD, bash, -c, "</dev/tcp/localhost/8081"]
      interval: 5s
      retries: 24

  taskmanager:
    <<: *flink
    command: [taskmanager]
    depends_on:
      jobmanager: {condition: service_healthy}

  # Each TaskManager needs a pool of its own, and they reach each other on localhost.
  workers:
    build: {<<: *build, target: worker}
    command: [--worker_pool]
    network_mode: service:taskmanager
    volumes: *volumes

  jobserver:
    image: apache/beam_flink1.20_job_server:2.77.0
    command: [--flink-master=jobmanager:8081, --job-host=jobserver]
    depends_on:
      jobmanager: {condition: service_healthy}

  run:
    build: *build
    command:
      - run
      - /feeds/feeds.opml
      - --output=/data/store
      - --runner=PortableRunner
      - --job_endpoint=jobserver:8099
      - --flink_master=jobmanager:8081
      - --parallelism=2
      - --environment_type=EXTERNAL
      - --environment_config=localhost:50000
    volumes: *volumes
    depends_on: [jobserver, workers]

volumes:
  data:
