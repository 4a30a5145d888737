# Called by `make bench` and `make accuracy` in the folder above.
PEERS ?= ../.venv-peers
export YOLO_OFFLINE=1 NO_ALBUMENTATIONS_UPDATE=1 ALBUMENTATIONS_NO_TELEMETRY=1 ALBUMENTATIONS_OFFLINE=1

.PHONY: bench accuracy

bench: $(PEERS)/ready
	$(PEERS)/bin/python speed.py $(ARGS)
	../.venv/bin/python datasets.py
	../.venv/bin/python waiting.py

accuracy:
	../.venv/bin/python accuracy.py

# AlbumentationsX has the import name of Albumentations, so it goes in a folder of its own.
$(PEERS)/ready: peers.txt peers-x.txt
	../.venv/bin/python -m venv $(PEERS)
	$(PEERS)/bin/pip install -r peers.txt -e ..
	$(PEERS)/bin/pip install --upgrade --no-deps --target $(PEERS)/x -r peers-x.txt
	touch $@
