(** What a file from "zonoset formalize" loads. Nothing is imported, so the names in its theorem can
    only be those of Definitions.v. *)

From Zonoset Require Point Modes Support Universal Cover.

(** Proves "checker evidence = true". The kernel runs the checker, once, with vm_compute. *)
Ltac run := tryif abstract (vm_cast_no_check (eq_refl true)) then idtac else fail "the checker rejects the evidence".
