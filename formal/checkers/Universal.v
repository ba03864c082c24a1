(** Checks that a flat energy makes an RBM a universal approximator.

    With the signs of its fields fixed, the tropical table is linear in the parameters, and equals any
    given function at some θ. The parameters θ + t·energy then serve as t grows. See "universal" in
    docs/certificates-of-models.md. *)

From Zonoset Require Import Weights Rank Modes.

(** An affine function with integer weights and a bias. *)
Notation row := (list Z * Z)%type.
Definition field n (r : row) x := (zsum (seq 0 n) (fun i => nth i (fst r) 0 * zbit x i) + snd r)%Z.

Definition tropical_table n visible (units : list row) x :=
  (field n visible x + zsum units (fun u => Z.max 0 (field n u x)))%Z.

Fixpoint jacobian n (units : list row) : list (state -> Z) :=
  match units with
  | [] => features n
  | u :: units =>
    let on := memo n (fun x => (0 <? field n u x)%Z) in
    map (fun φ x => if on x then φ x else 0%Z) (features n) ++ jacobian n units
  end.

Definition check n m visible units :=
  let level := tropical_table n visible units (origin n) in
  (length units <=? m)%nat &&&
  forallb (fun x => (tropical_table n visible units x =? level)%Z) (states n) &&&
  forallb (fun u => forallb (fun x => negb (field n u x =? 0)%Z) (states n)) units &&&
  spans (states n) (jacobian n units).

Section Soundness.
Variable n : nat.

Lemma field_affine r : affine n (fun x => IZR (field n r x)).
Proof.
  exists (fun i => IZR (nth i (fst r) 0%Z)), (IZR (snd r)). intros x _. unfold field.
  rewrite plus_IZR, IZR_zsum. f_equal. apply sum_ext. intros. now rewrite mult_IZR, IZR_zbit.
Qed.

(** An affine function, plus one for each unit that counts only where that unit is on. *)
Fixpoint piecewise (units : list row) (v : state -> R) :=
  match units with
  | [] => affine n v
  | u :: units => exists θ w, affine n θ /\ piecewise units w /\
      ∀ x ∈ states n, v x = (if (0 <? field n u x)%Z then θ x else 0) + w x
  end.

Lemma piecewise_subspace units : subspace (piecewise units).
Proof.
  induction units as [| u units [zero combination]]; split; simpl.
  - apply affine_const.
  - intros s t u v w ? ? E. apply affine_ext with (fun x => s * u x + t * v x); auto with affine.
  - exists (fun _ => 0), (fun _ => 0). repeat split; auto with affine. intros. destruct Z.ltb; ring.
  - intros s t f g h (θ & v & ? & ? & F) (η & w & ? & ? & G) E.
    exists (fun x => s * θ x + t * η x), (fun x => s * v x + t * w x). repeat split; auto with affine.
    + now apply (combination s t v w).
    + intros x Hx. rewrite E, F, G by assumption. destruct Z.ltb; ring.
Qed.

Lemma jacobian_piecewise units : ∀ f ∈ (jacobian n units), piecewise units (fun x => IZR (f x)).
Proof.
  induction units as [| u units IH]; [apply feature_affine |].
  intros f [(φ & <- & ?%feature_affine)%in_map_iff | ?%IH]%in_app_iff.
  - exists (fun x => IZR (φ x)), (fun _ => 0). repeat split; [assumption | apply piecewise_subspace |].
    intros x Hx. rewrite memo_spec by assumption. destruct Z.ltb; ring.
  - exists (fun _ => 0), (fun x => IZR (f x)). repeat split; auto with affine. intros. destruct Z.ltb; ring.
Qed.

Definition no_ties (units : list row) := ∀ u ∈ units, ∀ x ∈ states n, field n u x <> 0%Z.

Lemma table_cons visible u units x : IZR (tropical_table n visible (u :: units) x) =
  (if (0 <? field n u x)%Z then IZR (field n u x) else 0) + IZR (tropical_table n visible units x).
Proof. unfold tropical_table. cbn [zsum]. destruct Z.ltb eqn:?; rewrite <- plus_IZR; f_equal; lia. Qed.

Lemma table_nil visible x : tropical_table n visible [] x = field n visible x.
Proof. apply Z.add_0_r. Qed.

Lemma field_sign u x : field n u x <> 0%Z ->
  if (0 <? field n u x)%Z then 0 < IZR (field n u x) else IZR (field n u x) < 0.
Proof. intros. destruct Z.ltb eqn:?; apply IZR_lt; lia. Qed.

(** * The RBM *)

Lemma cv_unit θ u x : field n u x <> 0%Z -> let on := (0 <? field n u x)%Z in let a := IZR (field n u x) in
  Un_cv (fun t => exp (- INR t * if on then a else 0) * (1 + exp (θ + INR t * a))) (exp (if on then θ else 0)).
Proof.
  intros sign%field_sign. cbv zeta. set (a := IZR (field n u x)) in *. destruct Z.ltb.
  - apply (cv_ext _ _ _ _ (CV_plus _ _ _ _ (cv_exp 0 (- a) ltac:(lra)) (cv_const (exp θ)))); [| ring].
    intros t. rewrite Rmult_plus_distr_l, Rmult_1_r, <- exp_plus. f_equal; f_equal; ring.
  - apply (cv_ext _ _ _ _ (CV_plus _ _ _ _ (cv_const 1) (cv_exp θ a sign))); intros;
      rewrite ?Rmult_0_r, exp_0; ring.
Qed.

Lemma piecewise_limit visible units v : no_ties units -> piecewise units v ->
  exists w : nat -> table, (forall t, weights n (length units) (w t)) /\
    ∀ x ∈ states n, Un_cv (fun t => exp (- INR t * IZR (tropical_table n visible units x)) * w t x) (exp (v x)).
Proof.
  revert v. induction units as [| u units IH]; intros v untied.
  - intros V. exists (fun t x => exp (v x + INR t * IZR (field n visible x))). split.
    + intros t. apply weights_exp. auto using field_affine with affine.
    + intros x _. apply (cv_ext _ _ _ _ (cv_const (exp (v x)))); [| reflexivity].
      intros t. rewrite table_nil, <- exp_plus. f_equal. ring.
  - intros (θ & rest & ? & (w & W & limit)%IH & E); [| intros ? ?; apply untied; now right].
    exists (fun t x => (1 + exp (θ x + INR t * IZR (field n u x))) * w t x). split.
    + intros t. apply weights_unit; auto using field_affine with affine.
    + intros x Hx. pose proof (cv_unit (θ x) u x (untied u (in_eq _ _) x Hx)) as unit.
      apply (cv_ext _ _ _ _ (CV_mult _ _ _ _ unit (limit x Hx))); [| now rewrite E, exp_plus].
      intros t. rewrite table_cons, (Rmult_plus_distr_l (- INR t)), exp_plus. ring.
Qed.

Lemma exponentials_suffice m :
  (forall f, RBM n m (normalized n (fun x => exp (f x)))) -> universal n m.
Proof.
  intros all p (nonneg & total). apply closure_ext with (normalized n p).
  - apply closure_limit with (fun t x => exp (ln (above (p x) t))); [intros; apply all | |].
    + intros x Hx. apply (cv_ext _ _ _ _ (cv_above (p x))); auto using exp_ln, above_pos.
    + change (0 < ∑ x ∈ states n, p x). lra.
  - intros. unfold normalized. rewrite total. field.
Qed.

(** * The tropical RBM *)

Lemma tropical_ext m f g c : tropical n m f -> (∀ x ∈ states n, g x = f x + c) -> tropical n m g.
Proof. intros (W & b & d & k & F) E. exists W, b, d, (k + c). intros. rewrite E, F by assumption. ring. Qed.

Lemma tropical_unit m θ f : affine n θ -> tropical n m f -> tropical n (S m) (fun x => Rmax 0 (θ x) + f x).
Proof.
  intros (a & l & A) (W & b & c & k & F). exists (push a W), b, (push l c), k. intros x Hx.
  rewrite A, F, sum_succ by assumption. unfold dot. simpl. ring.
Qed.

Lemma tropical_more m more f : (m <= more)%nat -> tropical n m f -> tropical n more f.
Proof.
  intros le F. induction le as [| ? _ IH]; [assumption |].
  apply (tropical_ext _ _ _ 0 (tropical_unit _ _ _ (affine_const n 0) IH)). intros. rewrite Rmax_left; lra.
Qed.

Lemma piecewise_tropical visible units v : no_ties units -> piecewise units v ->
  for_large (fun t => tropical n (length units) (fun x => v x + INR t * IZR (tropical_table n visible units x))).
Proof.
  revert v. induction units as [| u units IH]; intros v untied.
  - intros V. exists O. intros t _.
    assert (affine n (fun x => v x + INR t * IZR (field n visible x))) as (b & k & A)
      by auto using field_affine with affine.
    exists (fun _ => b), b, b, k. intros x Hx. rewrite table_nil, A by assumption. unfold dot. simpl. ring.
  - intros (θ & rest & ? & (T & others)%IH & E); [| intros ? ?; apply untied; now right].
    pose (moved t x := θ x + INR t * IZR (field n u x)).
    destruct (for_large_all (states n)
      (fun x t => Rmax 0 (moved t x) = if (0 <? field n u x)%Z then moved t x else 0)) as (U & signs).
    { intros x Hx. pose proof (field_sign u x (untied u (in_eq _ _) x Hx)). unfold moved. destruct Z.ltb.
      - destruct (for_large_positive (IZR (field n u x)) (θ x)) as (U & late); [lra |].
        exists U. intros t ?%late. apply Rmax_right. lra.
      - destruct (for_large_positive (- IZR (field n u x)) (- θ x)) as (U & late); [lra |].
        exists U. intros t ?%late. apply Rmax_left. lra. }
    exists (T + U)%nat. intros t ?.
    assert (A : affine n (moved t)) by (unfold moved; auto using field_affine with affine).
    apply (tropical_ext _ _ _ 0 (tropical_unit _ _ _ A (others t ltac:(lia)))). intros x Hx.
    rewrite signs, table_cons, E by (auto; lia). unfold moved. destruct Z.ltb; ring.
Qed.

Theorem sound m visible units :
  check n m visible units = true -> universal n m /\ forall f, tropical n m f.
Proof.
  intros (((few%Nat.leb_le & flat)%lazy_and & ties)%lazy_and & rank)%lazy_and.
  set (level := tropical_table n visible units (origin n)) in flat.
  assert (height : ∀ x ∈ states n, tropical_table n visible units x = level).
  { intros x Hx. apply Z.eqb_eq, (all_true _ _ flat x Hx). }
  assert (untied : no_ties units).
  { intros u Hu x Hx. apply Z.eqb_neq, negb_true_iff, (all_true _ _ (all_true _ _ ties u Hu) x Hx). }
  pose proof (spans_sound _ _ _ rank (piecewise_subspace units) (jacobian_piecewise units)) as solve.
  split; [apply exponentials_suffice |]; intros f; destruct (solve f) as (v & V & E).
  - destruct (piecewise_limit visible _ _ untied V) as (w & W & limit).
    apply (more_units _ _ _ _ few), limit_weights_in_rbm; [| apply sum_exp_pos].
    exists (fun t x => exp (- INR t * IZR level) * w t x). split.
    + intros t. now apply (weights_scale _ _ _ _ _ (affine_const n (- INR t * IZR level)) (W t)).
    + intros x Hx. rewrite <- E, <- (height x); auto.
  - destruct (piecewise_tropical visible _ _ untied V) as (t & late).
    apply (tropical_more _ _ _ few), (tropical_ext _ _ _ (- INR t * IZR level) (late t (le_n t))).
    intros x Hx. rewrite E, height by assumption. ring.
Qed.

End Soundness.

Theorem holds_table n m entries visible units :
  is_table n entries &&& check n m visible units = true -> RBM n m (listed n entries).
Proof. intros (?%listed_distribution & (all & _)%sound)%lazy_and. now apply all. Qed.
