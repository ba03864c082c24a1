# `make` builds the definitions and the checkers, and needs only Coq.
# `make check` also proves Results.v from the certificates, and fails if anything else is assumed.

ZONOSET ?= cargo run --quiet --release --
COQC = coqc -Q . Zonoset

# The formally verified certificates of results/.
CERTIFICATES = strong-modes-8-7 not-universal-4-3 universal-4-4 universal/rbm-5-6 computation-40 \
  five-cube-at-least-2 five-cube-exactly-2 five-cube-even \
  five-cube-central-at-least-2 five-cube-central-exactly-2 five-cube-central-even

SOURCES = $(filter %.v,$(shell cat _CoqProject))
module = generated/$(subst -,_,$(notdir $1))

.PHONY: library check clean
.DELETE_ON_ERROR:

library: Sanity.vo

Sanity.vo: _CoqProject $(SOURCES)
	coq_makefile -f _CoqProject -o Makefile.coq
	$(MAKE) -f Makefile.coq
	touch $@

# The Rust checker has no part in this.
define translation
$(call module,$1).vo: ../results/$1.cert.json Sanity.vo $(wildcard ../src/formal/*.rs)
	mkdir -p generated
	$(ZONOSET) formalize --unchecked $$< --out $(call module,$1).v >/dev/null
	$(COQC) $(call module,$1).v >/dev/null
endef
$(foreach name,$(CERTIFICATES),$(eval $(call translation,$(name))))

Results.vo: Results.v $(foreach name,$(CERTIFICATES),$(call module,$(name)).vo)
	$(COQC) $<

check: Results.vo
	./audit $(SOURCES) Results.v

clean:
	rm -rf generated Makefile.coq* .*.d .*.cache
	find . \( -name '*.vo*' -o -name '*.glob' -o -name '.*.aux' \) -delete
