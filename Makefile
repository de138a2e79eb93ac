PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin
LAYERS := core transforms pipelines
# A second thread for small matrices only spins, and takes the core of another test.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q

.PHONY: demo test test-browser test-cluster lint types unit

demo: $(VENV)/installed
	rm -rf build/demo build/site
	$(BIN)/newsbeam run sample/feeds.opml --output build/demo --site build/site
	$(BIN)/newsbeam digest build/demo
	@echo; echo "The same news as a site: build/site/index.html"

test: lint types unit

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	cd build/layers && $(BIN)/lint-imports ../../pyproject.toml --no-cache

types: $(VENV)/installed-dev
	cd build/layers && $(BIN)/mypy --config-file ../../pyproject.toml -p newsbeam

unit: $(VENV)/installed-dev
	$(PYTEST) -n auto

.PHONY: test-slow
test-slow: $(VENV)/installed-dev
	$(PYTEST) -n auto -m slow

# Needs Chromium or Chrome on the PATH.
test-browser: $(VENV)/installed-browser
	$(BIN)/pytest -q -m browser tests/pipelines/digest

.PHONY: test-install bench
test-install: $(VENV)/installed-dev
	.ci/check-install $(BIN)/python

# The other end of the range of Beam, and of pyarrow. For all of CI there: PIP_CONSTRAINT=$PWD/.ci/oldest.txt .ci/run
.PHONY: oldest test-oldest-beam
oldest:
	PIP_CONSTRAINT=$(abspath .ci/oldest.txt) $(MAKE) VENV=build/oldest build/oldest/installed-dev

test-oldest-beam: oldest
	build/oldest/bin/pytest -q -n auto tests/transforms/*.py tests/pipelines/test_promises.py tests/core/text

# CORPUS names JSON Lines files of dispatches; without it, made-up news serves.
bench: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.speed $(CORPUS)

# Outside programs, shared by all clones. These need micromamba, Go and systemd-analyze on the PATH.
export NEWSBEAM_TOOLS ?= $(HOME)/.cache/newsbeam
.PHONY: test-storage test-deploy
test-storage: $(VENV)/installed-storage $(NEWSBEAM_TOOLS)/seaweedfs/bin/weed $(NEWSBEAM_TOOLS)/go/bin/fake-gcs-server
	$(BIN)/pytest -q -m cluster tests/deploy/test_storage.py

test-deploy: $(VENV)/installed-dev $(NEWSBEAM_TOOLS)/validators/bin/shellcheck $(NEWSBEAM_TOOLS)/airflow/bin/airflow
	$(BIN)/pytest -q -m cluster tests/deploy/test_deploy.py

$(VENV)/installed-storage: $(VENV)/installed-dev
	$(BIN)/pip install --quiet --editable '.[s3,gcs]'
	touch $@

$(NEWSBEAM_TOOLS)/seaweedfs/bin/weed:
	micromamba create --quiet --yes --prefix $(NEWSBEAM_TOOLS)/seaweedfs --channel conda-forge seaweedfs

$(NEWSBEAM_TOOLS)/validators/bin/shellcheck:
	micromamba create --quiet --yes --prefix $(NEWSBEAM_TOOLS)/validators --channel conda-forge docker-compose shellcheck

$(NEWSBEAM_TOOLS)/go/bin/fake-gcs-server:
	GOBIN=$(@D) go install github.com/fsouza/fake-gcs-server@v1.56.1

$(NEWSBEAM_TOOLS)/airflow/bin/airflow:
	$(PYTHON) -m venv $(NEWSBEAM_TOOLS)/airflow
	$(@D)/pip install --quiet --requirement tests/deploy/requirements.txt

# Needs Go on the PATH, to build the version of Prism that matches the installed Beam, and all that `cluster` needs.
test-cluster: $(VENV)/installed-cluster $(BIN)/prism
	$(BIN)/pytest -q -m cluster tests/cluster
	$(MAKE) cluster RUN='pytest -q -m cluster tests/cluster/flink'

# Flink with two TaskManagers, Beam's job server and Kafka, on a network that has only loopback, for as long as RUN
# lasts. Needs Linux, iproute2, Java 17 and Maven. Python's Beam is of the jar's version.
RUN ?= $${SHELL:-sh}
JARS ?= flink kafka
.PHONY: cluster
cluster: oldest $(JARS:%=$(NEWSBEAM_TOOLS)/jars/%/all.jar)
	unshare --net --map-root-user build/oldest/bin/python -m tests.cluster.flink.servers $(RUN)

# By the POM's content, as each clone has its own dates.
$(NEWSBEAM_TOOLS)/jars/%/all.jar: tests/cluster/flink/pom.xml
	cmp -s $< $(@D)/pom.xml && test -s $@ || mvn --quiet --batch-mode --file $< -P $* -Dout=$(@D) package
	cp $< $(@D) && touch $@

$(BIN)/prism: $(VENV)/installed-cluster
	GOBIN=$(BIN) go install github.com/apache/beam/sdks/v2/go/cmd/prism@v$$($(BIN)/python -c \
		'from importlib.metadata import version; print(version("apache-beam"))')

# The checkers need the layers under their installed names.
lint types: | build/layers
build/layers:
	mkdir -p $@/newsbeam
	for layer in $(LAYERS); do ln -s ../../../$$layer $@/newsbeam/$$layer; done

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml setup.py | $(VENV)/pyvenv.cfg
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml setup.py | $(VENV)/pyvenv.cfg
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/installed

$(VENV)/installed-browser: pyproject.toml setup.py | $(VENV)/pyvenv.cfg
	$(BIN)/pip install --quiet --editable '.[browser]'
	touch $@ $(VENV)/installed $(VENV)/installed-dev

$(VENV)/installed-cluster: pyproject.toml setup.py | $(VENV)/pyvenv.cfg
	$(BIN)/pip install --quiet --editable '.[cluster]'
	touch $@ $(VENV)/installed $(VENV)/installed-dev
