(** What a support forces on an energy.

    Near a point with a given support, log q(x,h) is at most 0, is not very low at some h for each word
    x, and is as low as one likes at the other states. This takes the place of a limit of joint
    distributions, and so needs no compactness. *)

From Zonoset Require Export Weights.

Section Energies.
Variables n m : nat.

Inductive bilinear : (state -> state -> R) -> Prop :=
| bilinear_product f g : affine n f -> affine m g -> bilinear (fun x h => f x * g h)
| bilinear_plus E F : bilinear E -> bilinear F -> bilinear (fun x h => E x h + F x h)
| bilinear_ext E F : bilinear E -> (forall x h, F x h = E x h) -> bilinear F.

Lemma bilinear_const c : bilinear (fun _ _ => c).
Proof.
  apply (bilinear_ext _ _ (bilinear_product _ _ (affine_const n c) (affine_const m 1))). intros. ring.
Qed.

Lemma bilinear_sum {A} (l : list A) E :
  (forall a, bilinear (E a)) -> bilinear (fun x h => ∑ a ∈ l, E a x h).
Proof. intros H. induction l; simpl; [apply bilinear_const | now apply bilinear_plus]. Qed.

Lemma energy_bilinear W b c : bilinear (energy n m W b c).
Proof.
  unfold energy. repeat apply bilinear_plus; repeat (apply bilinear_sum; intros ?).
  - apply bilinear_ext with (fun x h => bit x a0 * (W a a0 * bit h a)); [| intros; ring].
    apply bilinear_product; auto with affine.
  - apply bilinear_ext with (fun x h => bit x a * b a); [| intros; ring].
    apply bilinear_product; auto with affine.
  - apply bilinear_product; auto with affine.
Qed.

Lemma bilinear_act τ σ E :
  length τ = n -> length σ = m -> bilinear E -> bilinear (fun x h => E (act τ x) (act σ h)).
Proof.
  intros ? ?. induction 1; [apply bilinear_product; auto using affine_act | now apply bilinear_plus |].
  eapply bilinear_ext; [eassumption | simpl; auto].
Qed.

(** Multipliers that annihilate the products of features annihilate every energy. *)
Lemma annihilates_bilinear {A} (l : list A) (λ : A -> R) (x h : A -> state) E :
  (forall a, In (x a) (states n) /\ In (h a) (states m)) ->
  (∀ φ ∈ features n, ∀ ψ ∈ features m, ∑ a ∈ l, λ a * IZR (φ (x a)) * IZR (ψ (h a)) = 0) ->
  bilinear E -> ∑ a ∈ l, λ a * E (x a) (h a) = 0.
Proof.
  intros inside zero. induction 1 as [f g F G | E F _ IHE _ IHF | E F _ IH same].
  - rewrite (sum_ext _ _ (fun a => λ a * g (h a) * f (x a))) by (intros; ring).
    apply (annihilates_affine n); [intros; apply inside | | assumption]. intros φ ?.
    rewrite (sum_ext _ _ (fun a => λ a * IZR (φ (x a)) * g (h a))) by (intros; ring).
    apply (annihilates_affine m); auto. intros; apply inside.
  - rewrite (sum_ext _ _ _ (fun a _ => Rmult_plus_distr_l _ _ _)), sum_plus. lra.
  - rewrite <- IH. apply sum_ext. intros. now rewrite same.
Qed.

(** The energy is at most 0, reaches −depth at each word, and is at most −gap·depth elsewhere. *)
Record fits_support (words : list state) (gap depth : R) (E : state -> state -> R) := {
  fit_bilinear : bilinear E;
  fit_depth : 0 < depth;
  fit_below : ∀ x ∈ states n, ∀ h ∈ states m, E x h <= 0;
  fit_word : ∀ x ∈ states n, In x words -> exists h, In h (states m) /\ - depth <= E x h;
  fit_other : ∀ x ∈ states n, ~ In x words -> ∀ h ∈ states m, E x h <= - gap * depth;
}.

Lemma support_has_energy p words gap :
  RBM n m p -> has_support n p words -> exists depth E, fits_support words gap depth E.
Proof.
  intros near support.
  destruct (positive_floor (filter (among words) (states n)) p) as (δ & ? & floor).
  { intros x (? & ?%among_spec)%filter_In. now apply support. }
  set (size := INR (length (states m))).
  assert (0 < size) by (apply lt_0_INR; rewrite states_count; apply Nat.neq_0_lt_0, Nat.pow_nonzero; lia).
  pose (share := δ / 2 / size). assert (size * share = δ / 2) by (unfold share; field; lra).
  pose (depth := Rmax 1 (- ln share)).
  assert (1 <= depth /\ - ln share <= depth) as [] by (split; [apply Rmax_l | apply Rmax_r]).
  pose (ε := Rmin (δ / 2) (exp (- gap * depth))).
  assert (ε <= δ / 2 /\ ε <= exp (- gap * depth)) as [] by (split; [apply Rmin_l | apply Rmin_r]).
  destruct (near ε) as (q & (W & b & c & Q) & close); [apply Rmin_pos; [lra | apply exp_pos] |].

  pose (Z := ∑ y ∈ states n, ∑ h ∈ states m, exp (energy n m W b c y h)).
  assert (0 < Z) by (apply sum_pos with (origin n); auto using sum_exp_pos, Rlt_le).
  pose (E x h := energy n m W b c x h + - ln Z).
  assert (joint : forall x, q x = ∑ h ∈ states m, exp (E x h)).
  { intros x. rewrite Q. unfold marginal, normalized. rewrite <- sum_div. apply sum_ext. intros.
    unfold E. now rewrite (exp_plus (energy _ _ _ _ _ _ _)), exp_Ropp, exp_ln. }
  assert (below : forall x t, q x <= exp t -> ∀ h ∈ states m, E x h <= t).
  { intros x t bound h Hh. apply Rnot_lt_le. intros ?%exp_increasing. rewrite joint in bound.
    pose proof (term_le_sum _ (fun h => exp (E x h)) h ltac:(auto using exp_pos, Rlt_le) Hh). lra. }

  exists depth, E. split.
  - apply bilinear_plus; [apply energy_bilinear | apply bilinear_const].
  - lra.
  - intros x Hx. apply below. rewrite exp_0.
    assert (distribution n q) as (? & <-); [| now apply term_le_sum].
    rewrite Q. apply normalized_distribution; auto using sum_exp_pos, Rlt_le.
  - intros x Hx word. assert (δ <= p x) by (apply floor, filter_In; now rewrite among_spec).
    destruct (Rabs_def2 _ _ (close x Hx)).
    destruct (sum_lt_term (states m) (fun _ => exp (ln share)) (fun h => exp (E x h))) as (h & ? & ?%exp_lt_inv).
    + rewrite <- joint, sum_const, exp_ln; fold size; nra.
    + exists h. split; [assumption | lra].
  - intros x Hx other. apply below. rewrite <- (support x Hx) in other.
    destruct (Rabs_def2 _ _ (close x Hx)). lra.
Qed.

End Energies.
