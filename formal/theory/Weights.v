(** An RBM's table, up to scale, is exp(affine) times a factor 1 + exp(affine) for each hidden unit. *)

From Zonoset Require Export Affine Limits.

Lemma sum_over_hidden n m W b c x :
  ∑ h ∈ states m, exp (energy n m W b c x h) = exp (dot n b x) * ∏ j < m, (1 + exp (dot n (W j) x + c j)).
Proof.
  rewrite <- (sum_of_factors m (fun j on => if on then exp (dot n (W j) x + c j) else 1)), <- sum_scale.
  apply sum_ext. intros h _. unfold energy. fold (dot n b x).
  rewrite (Rplus_comm _ (dot n b x)), Rplus_assoc, <- sum_plus, exp_plus, exp_sum.
  f_equal. apply prod_ext. intros j _. unfold bit at 1 3. destruct nth.
  - f_equal. f_equal; [apply sum_ext; intros |]; ring.
  - rewrite <- exp_0, sum_zero by (intros; ring). f_equal. ring.
Qed.

Lemma sum_exp_pos n (f : state -> R) : 0 < ∑ x ∈ states n, exp (f x).
Proof. apply sum_pos with (origin n); auto using exp_pos, Rlt_le. Qed.

Definition weights n m (v : table) := exists W b c k,
  ∀ x ∈ states n, v x = exp (dot n b x + k) * ∏ j < m, (1 + exp (dot n (W j) x + c j)).

Lemma weights_in_rbm n m v : weights n m v -> RBM n m (normalized n v).
Proof.
  intros (W & b & c & k & E). apply closure_self with (marginal n m W b c); [eauto |].
  apply normalized_scale with (exp k); [apply exp_neq_0 |].
  intros x Hx. rewrite E, sum_over_hidden, exp_plus by assumption. ring.
Qed.

Lemma weights_scale n m f u v :
  affine n f -> weights n m u -> (∀ x ∈ states n, v x = exp (f x) * u x) -> weights n m v.
Proof.
  intros F (W & b & c & k & U) E.
  assert (affine n (fun x => f x + (dot n b x + k))) as (a & l & A) by auto with affine.
  exists W, a, c, l. intros x Hx. rewrite E, U, <- A, (exp_plus (f x)) by assumption. ring.
Qed.

Lemma weights_unit n m f u :
  affine n f -> weights n m u -> weights n (S m) (fun x => (1 + exp (f x)) * u x).
Proof.
  intros (a & l & F) (W & b & c & k & U). exists (push a W), b, (push l c), k.
  intros x Hx. rewrite F, U, prod_succ by assumption. simpl. ring.
Qed.

Lemma weights_idle_unit n m u : weights n m u -> weights n (S m) u.
Proof.
  intros U. apply (weights_unit n m (fun _ => 0)) in U; [| apply affine_const].
  apply (weights_scale n _ (fun _ => ln (/ 2)) _ _ (affine_const _ _) U).
  intros. rewrite exp_0, exp_ln; lra.
Qed.

Lemma weights_exp n m f : affine n f -> weights n m (fun x => exp (f x)).
Proof.
  intros (b & k & F). induction m; [| now apply weights_idle_unit].
  exists (fun _ => b), b, b, k. intros x Hx. rewrite F by assumption. simpl. ring.
Qed.

Theorem more_units n m more p : (m <= more)%nat -> RBM n m p -> RBM n more p.
Proof.
  intros le H. apply (closure_trans _ _ _ _ H). intros q (W & b & c & ->). apply weights_in_rbm.
  induction le; [| now apply weights_idle_unit].
  exists W, b, c, 0. intros. now rewrite sum_over_hidden, Rplus_0_r.
Qed.

(** The limits of such tables. *)
Definition limit_weights n m (v : table) := exists u : nat -> table,
  (forall t, weights n m (u t)) /\ ∀ x ∈ states n, Un_cv (fun t => u t x) (v x).

Lemma limit_weights_in_rbm n m v :
  limit_weights n m v -> 0 < sum (states n) v -> RBM n m (normalized n v).
Proof. intros (u & U & limit). apply closure_limit with u; [intros; now apply weights_in_rbm | assumption]. Qed.
