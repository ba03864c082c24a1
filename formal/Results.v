(** The headline results, in the terms of Definitions.v alone. "make check" writes the files that are
    required here from the certificates in results/. *)

From Zonoset Require Import Definitions.
From Zonoset Require Weights ModeBounds.
From Zonoset Require strong_modes_8_7 not_universal_4_3 universal_4_4 rbm_5_6 computation_40.
From Zonoset Require five_cube_at_least_2 five_cube_exactly_2 five_cube_even.
From Zonoset Require five_cube_central_at_least_2 five_cube_central_exactly_2 five_cube_central_even.

Theorem rbm_8_7_has_128_strong_modes : exists p, RBM 8 7 p /\ as_many_as 128 (strong_mode 8 p).
Proof. exact (proj1 strong_modes_8_7.claim). Qed.

Theorem rbm_8_7_needs_128_products : forall k, (forall p, RBM 8 7 p -> Mix 8 k p) -> (128 <= k)%nat.
Proof.
  intros k contains. destruct rbm_8_7_has_128_strong_modes as (p & inside & modes).
  exact (ModeBounds.strong_modes_of_mixture _ _ _ _ (contains p inside) modes).
Qed.

Theorem rbm_4_3_is_not_universal : ~ universal 4 3.
Proof. exact (proj2 not_universal_4_3.claim). Qed.

Theorem rbm_4_4_is_universal : universal 4 4.
Proof. exact (proj1 universal_4_4.claim). Qed.

Theorem four_bits_need_four_units : forall m, universal 4 m <-> (4 <= m)%nat.
Proof.
  assert (more : forall m k, (m <= k)%nat -> universal 4 m -> universal 4 k).
  { intros m k le all p P. exact (Weights.more_units _ _ _ _ le (all p P)). }
  intros m. split; [| eauto using rbm_4_4_is_universal].
  intros all. destruct (le_lt_dec m 3); [| assumption]. destruct rbm_4_3_is_not_universal. eauto.
Qed.

Theorem rbm_5_6_is_universal : universal 5 6.
Proof. exact (proj1 rbm_5_6.claim). Qed.

(** Computation 40 of Montúfar and Morton. *)
Theorem computation_40 : ~ coverable 5 central evenly 6.
Proof. exact computation_40.claim. Qed.

Theorem five_cube :
  (coverable 5 any_plane (at_least 2) 7 /\ ~ coverable 5 any_plane (at_least 2) 6) /\
  (coverable 5 any_plane (exactly 2) 7 /\ ~ coverable 5 any_plane (exactly 2) 6) /\
  (coverable 5 any_plane evenly 7 /\ ~ coverable 5 any_plane evenly 6).
Proof. exact (conj five_cube_at_least_2.claim (conj five_cube_exactly_2.claim five_cube_even.claim)). Qed.

Theorem five_cube_central :
  (coverable 5 central (at_least 2) 7 /\ ~ coverable 5 central (at_least 2) 6) /\
  (coverable 5 central (exactly 2) 8 /\ ~ coverable 5 central (exactly 2) 7) /\
  (coverable 5 central evenly 8 /\ ~ coverable 5 central evenly 7).
Proof.
  exact (conj five_cube_central_at_least_2.claim
    (conj five_cube_central_exactly_2.claim five_cube_central_even.claim)).
Qed.
