(** Checks by elimination modulo 31 that some integer functions span all real functions.

    The proof follows the same elimination in the integers, where a pivot is not 0 because its residue
    is not. So it needs no determinants. *)

From Coq Require Import Uint63 Zdiv ZifyUint63.
From Zonoset Require Export Sums.

Definition residue (z : Z) : int := of_Z (z mod 31).

(** pivot·entry − leading·above, for rows that begin with pivot and with leading. *)
Fixpoint eliminate (pivot leading : int) (pivot_row row : list int) :=
  match pivot_row, row with
  | above :: pivot_row, entry :: row =>
    ((pivot * entry + (31 - leading) * above) mod 31)%uint63 :: eliminate pivot leading pivot_row row
  | _, _ => []
  end.

Fixpoint full_rank (columns : nat) (rows : list (list int)) :=
  match columns with
  | O => true
  | S fewer =>
    match find (fun row => negb (hd 0 row =? 0))%uint63 rows with
    | Some (pivot :: pivot_row) =>
      full_rank fewer (map (fun row => eliminate pivot (hd 0%uint63 row) pivot_row (tl row)) rows)
    | _ => false
    end
  end.

Definition spans {A} (points : list A) (fs : list (A -> Z)) :=
  full_rank (length points) (map (fun f => map (fun a => residue (f a)) points) fs).

Lemma to_Z_residue z : to_Z (residue z) = (z mod 31)%Z.
Proof.
  unfold residue. rewrite of_Z_spec. pose proof (Z.mod_pos_bound z 31 eq_refl).
  apply Z.mod_small. lia.
Qed.

Lemma residue_eliminate p l a e :
  ((residue p * residue e + (31 - residue l) * residue a) mod 31)%uint63 = residue (p * e - l * a).
Proof.
  apply to_Z_inj. rewrite mod_spec, add_spec, !mul_spec, sub_spec, !to_Z_residue.
  change (to_Z 31) with 31%Z. pose proof (fun z => Z.mod_pos_bound z 31 eq_refl) as small.
  pose proof (small p). pose proof (small l). pose proof (small a). pose proof (small e).
  assert (4000 < wB)%Z by reflexivity.
  rewrite (Z.mod_small (31 - _)), (Z.mod_small (_ * _)), (Z.mod_small (_ * _)), (Z.mod_small (_ + _) wB) by nia.
  rewrite (Zminus_mod (p * e)), (Z.mul_mod p), (Z.mul_mod l), <- Zminus_mod by easy.
  rewrite <- (Z.mod_add (_ - _) (a mod 31)) by easy. f_equal. ring.
Qed.

Record subspace {A} (V : (A -> R) -> Prop) := {
  has_zero : V (fun _ => 0);
  has_combination : forall s t u v w, V u -> V v -> (forall a, w a = s * u a + t * v a) -> V w;
}.

Theorem spans_sound {A} (points : list A) : forall fs V,
  spans points fs = true -> subspace V -> (∀ f ∈ fs, V (fun a => IZR (f a))) ->
  forall target, exists v, V v /\ ∀ a ∈ points, v a = target a.
Proof.
  induction points as [| first points IH]; intros fs V H [zero combination] inside target.
  { now exists (fun _ => 0). }
  unfold spans in H. cbn [length full_rank] in H. destruct find eqn:found; [| easy].
  apply find_some in found as ((p & <- & Hp)%in_map_iff & pivot). cbn [map hd] in H, pivot.
  assert (IZR (p first) <> 0) by (intros E%eq_IZR; now rewrite E in pivot).
  pose (t := target first / IZR (p first)).
  destruct (IH (map (fun f a => p first * f a - f first * p a)%Z fs) (fun v => V v /\ v first = 0))
    with (fun a => target a - t * IZR (p a)) as (v & (? & at_first) & elsewhere).
  - rewrite <- H. unfold spans. f_equal. rewrite !map_map. apply map_ext. intros f. cbn [hd tl]. clear.
    induction points; cbn [map eliminate]; [| rewrite residue_eliminate]; congruence.
  - split; [auto |]. intros r s u v w (? & U) (? & W) E. split; [eauto | rewrite E, U, W; ring].
  - intros ? (f & <- & Hf)%in_map_iff. split; [| f_equal; ring].
    apply (combination (IZR (p first)) (- IZR (f first)) _ _ _ (inside f Hf) (inside p Hp)).
    intros. rewrite minus_IZR, !mult_IZR. ring.
  - exists (fun a => v a + t * IZR (p a)). split.
    + apply (combination 1 t v _ _ ltac:(assumption) (inside p Hp)). intros. ring.
    + intros a [<- | ?]; [rewrite at_first; unfold t; now field | rewrite elsewhere by assumption; ring].
Qed.
