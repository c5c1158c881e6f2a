# Runs cases.mk for each of BUILDS and FUNCTIONS. Builds go side by side. The functions of one build
# take turns, because they share objects.

$(VERBOSE).SILENT:
.PHONY: all $(BUILDS)

all: $(BUILDS)

$(BUILDS):
	for function in $(FUNCTIONS); do \
	  $(MAKE) -f kit/cases.mk BUILD=$@ FUNCTION=$$function || exit; done
