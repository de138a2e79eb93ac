# One run on a Flink cluster. FEEDS is a folder that holds feeds.opml; without it, the sample serves.
#   FEEDS=/path/to/folder docker compose -f deploy/flink.yaml run --rm run
# No port is published: whoever reaches Flink or a Beam worker can run code there.
name: newsbeam-flink

x-flink: &flink
  image: flink:2.2-java17
  environment:
    FLINK_PROPERTIES: |
      jobmanager.rpc.address: jobmanager
      taskmanager.numberOfTaskSlots: 2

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

  # A task manager and its Python workers reach each other on localhost.
  workers:
    build: {context: .., dockerfile: deploy/Dockerfile, target: worker}
    command: [--worker_pool]
    network_mode: service:taskmanager
    volumes: *volumes

  run:
    build: {context: .., dockerfile: deploy/Dockerfile}
    command:
      - run
      - /feeds/feeds.opml
      - --output=/data/store
      - --runner=FlinkRunner
      - --flink_master=jobmanager:8081
      - --flink_version=2.2
      - --flink_submit_uber_jar
      - --parallelism=2
      - --environment_type=EXTERNAL
      - --environment_config=localhost:50000
    environment:
      HOME: /data # keeps Beam's Flink jar, which the first run downloads
    volumes: *volumes
    depends_on: [workers]

volumes:
  data:
