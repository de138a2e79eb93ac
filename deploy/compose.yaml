# Keeps a store and its site current. FEEDS is a folder that holds feeds.opml; without it, the sample serves.
#   FEEDS=/path/to/folder docker compose -f deploy/compose.yaml up --detach
name: newsbeam

services:
  watch:
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: [watch, /feeds/feeds.opml, --output, /data/store, --site, /data/site, --every, 10m]
    volumes:
      - ${FEEDS:-../sample}:/feeds:ro
      - data:/data
    healthcheck:
      test: [CMD, newsbeam, status, /data/store]
      interval: 5m
      start_period: 5m
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]

volumes:
  data:
