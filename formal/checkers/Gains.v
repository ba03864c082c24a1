(** The inner loop of the search for covers: weighted counts of edges, in machine integers. *)

From Coq Require Import Uint63 Zdiv ZifyUint63.
From Zonoset Require Export Sums.

Fixpoint gain (weights : list int) (sliced : list bool) : int :=
  match weights, sliced with
  | w :: weights, true :: sliced => (w + gain weights sliced)%uint63
  | _ :: weights, false :: sliced => gain weights sliced
  | _, _ => 0%uint63
  end.

Definition machine := of_Z.
Definition fits_machine z := (z <? wB)%Z.

Lemma gain_spec {A} (l : list A) w (test : A -> bool) :
  (forall a, 0 <= w a)%Z -> fits_machine (zsum l w) = true ->
  to_Z (gain (map (fun a => machine (w a)) l) (map test l)) = zsum l (fun a => if test a then w a else 0%Z).
Proof.
  intros nonneg small%Z.ltb_lt. set (total := zsum l (fun a => if test a then w a else 0%Z)).
  assert (0 <= total <= zsum l w)%Z.
  { clear small. unfold total. clear total.
    induction l as [| a l]; cbn [zsum]; [| specialize (nonneg a); destruct (test a)]; lia. }
  rewrite <- (Z.mod_small total wB) by lia. unfold total. clear.
  induction l as [| a l IH]; [reflexivity |]. cbn [map gain zsum]. destruct test; [| assumption].
  unfold machine at 1. now rewrite add_spec, of_Z_spec, IH, <- Zplus_mod.
Qed.

Section Prune.
Context {A : Type}.

Definition best (open : list (int * A)) :=
  fold_left (fun most a => if (most <? fst a)%uint63 then fst a else most) open 0%uint63.

(** Keeps what meets the demand together with some copies of the best. *)
Definition prune (demand : Z) (others : nat) (open : list (int * A)) :=
  let least := of_Z (Z.max 0 (demand - Z.of_nat others * to_Z (best open))) in
  filter (fun a => (least <=? fst a)%uint63) open.

Lemma best_spec open : ∀ a ∈ open, (to_Z (fst a) <= to_Z (best open))%Z.
Proof.
  unfold best. induction open as [| b open IH] using rev_ind; [easy |]. rewrite fold_left_app. simpl.
  intros a [?%IH | [<- | []]]%in_app_iff; destruct (_ <? _)%uint63 eqn:?; lia.
Qed.

Lemma prune_keeps {B} (chosen : list B) (entry : B -> int * A) demand others open :
  (length chosen <= S others)%nat -> (demand <= zsum chosen (fun b => to_Z (fst (entry b))))%Z ->
  (∀ b ∈ chosen, In (entry b) open) -> ∀ b ∈ chosen, In (entry b) (prune demand others open).
Proof.
  intros short met inside b Hb. apply filter_In. split; [auto |].
  apply leb_spec. rewrite of_Z_spec. eapply Z.le_trans; [apply Z.mod_le; [lia | reflexivity] |].
  destruct (in_split _ _ Hb) as (front & back & ->). set (g := fun b => to_Z (fst (entry b))) in *.
  assert (zsum (front ++ b :: back) g = g b + zsum (front ++ back) g)%Z by (clear; induction front; simpl; lia).
  assert (rest : (zsum (front ++ back) g <= zsum (front ++ back) (fun _ => to_Z (best open)))%Z).
  { apply zsum_le. intros c ?%in_app_iff. apply best_spec, inside, in_app_iff. simpl. tauto. }
  rewrite zsum_const in rest. rewrite app_length in *. cbn [length] in short.
  pose proof (to_Z_bounded (best open)). pose proof (to_Z_bounded (fst (entry b))).
  fold (g b) in *. apply Z.max_lub; nia.
Qed.

End Prune.
